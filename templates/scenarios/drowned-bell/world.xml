<?xml version="1.0" encoding="utf-8"?>
<!-- A scenario for four to six players. Players should not read on: it holds every secret. -->
<world name="The Drowned Bell">
  <description>
    Sixty years ago the realm of Tolland had a queen, a city called Sunder, and a bell that was rung
    to make each new ruler. Then, on the night of the midwinter feast, the sluices above the city
    were opened. By morning there was only the Mere. No one has been crowned since, and the great
    houses have kept an ill-tempered peace around the shore.

    This spring the water began to fall. The almanacs agree that the bed of the Mere will bear a
    wagon after turn 8, and that the autumn rains will fill it again in turn 24.

    The Great Bell lies in Sunder, at 11,9, and the dead are said to keep it. Plain spears hardly
    hurt them, so take magic or a great host. Bring the Bell to a Belfry (there is one at the seat
    of each house) and hold it there at the end of four turns in a row, and Tolland is yours. It
    weighs 20,000, so think of wagons, and whoever beats its escort takes it. If no one has done it
    when the rains come, the highest score wins, and whoever has the Bell then gains 60 renown.
  </description>

  <map>
    <row>~~~mmhhtttttttffff~~~</row>
    <row>~~mhh..hhttth..fff~~~</row>
    <row>~hhh.....f.f.....fff~</row>
    <row>~h..f...ff.ff...f..f~</row>
    <row>~...ff..f...f..ff...~</row>
    <row>d.h....s.....s....h..</row>
    <row>dd....f.~~~~~.f....ff</row>
    <row>d..h...s~~~~~s...h..f</row>
    <row>~.......~~.~~.......~</row>
    <row>d..h...s~~~~~s...h..f</row>
    <row>dd....f.~~~~~.f....ff</row>
    <row>d.h....s.....s....h..</row>
    <row>~...ff..f...f..ff...~</row>
    <row>~h..f...ff.ff...f..d~</row>
    <row>~hhh.....f.f.....ddd~</row>
    <row>~~mhh..hhsssh..ddd~~~</row>
    <row>~~~mmhh~~sss~~dddd~~~</row>
    <!-- A road runs from each seat to the shore. -->
    <province x="7" y="3" road="true"/> <province x="8" y="4" road="true"/>
    <province x="9" y="5" road="true"/> <province x="10" y="6" road="true"/>
    <province x="15" y="3" road="true"/> <province x="14" y="4" road="true"/>
    <province x="13" y="5" road="true"/> <province x="12" y="6" road="true"/>
    <province x="7" y="15" road="true"/> <province x="8" y="14" road="true"/>
    <province x="9" y="13" road="true"/> <province x="10" y="12" road="true"/>
    <province x="15" y="15" road="true"/> <province x="14" y="14" road="true"/>
    <province x="13" y="13" road="true"/> <province x="12" y="12" road="true"/>
    <province x="3" y="9" road="true"/> <province x="4" y="9" road="true"/>
    <province x="5" y="9" road="true"/> <province x="6" y="9" road="true"/>
    <province x="7" y="9" road="true"/> <province x="8" y="9" road="true"/>
    <province x="14" y="9" road="true"/> <province x="15" y="9" road="true"/>
    <province x="16" y="9" road="true"/> <province x="17" y="9" road="true"/>
    <province x="18" y="9" road="true"/> <province x="19" y="9" road="true"/>
    <province x="11" y="9" barrier="true"/>

    <region name="The Mere" x="9" y="7" to-x="13" to-y="11" known="true">
      <description>Black water over the old royal farms. On still days, chimneys show.</description>
    </region>
    <region name="The Combes" x="2" y="1" to-x="9" to-y="5" known="true">
      <description>Sheep country, and proud of it.</description>
    </region>
    <region name="Thornwood" x="13" y="1" to-x="20" to-y="5" known="true">
      <description>The elves let no one count its trees.</description>
    </region>
    <region name="The Delvings" x="2" y="13" to-x="9" to-y="17" known="true">
      <description>More hole than hill.</description>
    </region>
    <region name="The Cinders" x="13" y="13" to-x="20" to-y="17" known="true">
      <description>The land that was left when the rest had been shared out.</description>
    </region>
    <region name="The Saltings" x="1" y="6" to-x="8" to-y="12" known="true">
      <description>Flat, bright and windy. Nothing that lands here has paid duty.</description>
    </region>
    <region name="Candle Moor" x="14" y="6" to-x="21" to-y="12" known="true">
      <description>Where the boats came ashore, and many of their people stayed.</description>
    </region>
    <place name="Sunder" x="11" y="9" known="true">
      <description>
        The top of the bell tower, in a fog that turns boats and wings aside.
      </description>
    </place>
    <place name="Sluice House" x="11" y="6" known="true">
      <description>
        Locked since the flood. The wheel has rusted where it was left: wide open.
      </description>
    </place>
    <place name="Old Foundry" x="11" y="12" known="true">
      <description>The pit where the Bell was cast is full of nettles.</description>
    </place>
    <place name="Weeping Stone" x="8" y="9" known="true">
      <description>The names of the drowned, four thousand of them. It is never dry.</description>
    </place>
    <!-- Places may share a name, and an event that names it means any of them. -->
    <place name="Belfry" x="7" y="3"/>
    <place name="Belfry" x="15" y="3"/>
    <place name="Belfry" x="7" y="15"/>
    <place name="Belfry" x="15" y="15"/>
    <place name="Belfry" x="3" y="9"/>
    <place name="Belfry" x="19" y="9"/>
  </map>

  <player id="1" name="House Averil">
    <description>
      You are the queen's nearest kin, and everyone expects you to win. What they do not know is
      that your grandmother paid the sluice keeper. She told you so on her deathbed, and added that
      the fool kept a daybook.

      It is still in the Sluice House, at 11,6. From turn 4, keep a force there at the end of three
      turns in a row, and you will find it and burn it: 30 renown. Someone else is asking questions
      about that house. If they read the book first, it will cost you.

      Nearer home, hellhounds have denned at 4,2, and the shepherds want to know what you are for.
    </description>
  </player>
  <player id="2" name="The Thorn Court">
    <description>
      Sixty years is not long. You had a daughter in Sunder that night, and you have never believed
      that sluices open by themselves.

      The keeper wrote everything down. From turn 4, keep a force at the Sluice House, at 11,6, at
      the end of four turns in a row, and you will have the truth to cry from the rooftops: 40
      renown. Whoever is guilty needs only three turns to destroy it. Watch who else comes, and do
      not let them stay.

      Nearer home, wisps at 18,2 are leading your foresters into ditches.
    </description>
  </player>
  <player id="3" name="The Founders' Guild">
    <description>
      Your people cast the Bell, and were never paid for it. With interest, you reckon that Tolland
      owes you Tolland.

      You alone remember how it was moved. Bring 100 iron to the Old Foundry, at 11,12, in one
      force, and you can mend the great dray that carried it, which will take the Bell without
      slowing a step: the dray is yours, with 30 renown. The iron is used up.

      Nearer home, trolls have moved into the lower workings at 4,16.
    </description>
  </player>
  <player id="4" name="The Queen's Guard">
    <description>
      Your grandfathers were given leave on the night of the feast, and took it. The regiment has
      never been stood down. Every evening you post a sentry facing the Mere, and lately the
      sentries say that someone is looking back.

      The queen does not rest. If it is your soldiers who strike her down in Sunder, the oath is
      kept at last: 40 renown, and the drowned of the old Guard will fall in behind you. If another
      house does it, you get nothing, so be first, or be needed.

      Nearer home, sand dogs at 18,16 have been taking the pack mules.
    </description>
  </player>
  <!-- A spare position is left to no one in a game with fewer players. -->
  <player id="5" name="The Salt Company" spare="true">
    <description>
      You have no claim whatever, and find it restful. Crowns are made by the people who lend to
      them.

      Gather 1,800 crowns in one force or town, and every house in Tolland will find that it owes
      you a favour: 30 renown, and the best free company on the coast takes your pay. You keep the
      money. Wars are good for prices, and whoever gets the Bell will need a friend with a road.

      Nearer home, sand dogs have dug into your old smuggling run at 1,7.
    </description>
  </player>
  <player id="6" name="The Grey Pilgrims" spare="true">
    <description>
      The others want the Bell so as to rule. You want it tolled for the dead, who have had no
      funeral. If you must rule to get that done, so be it.

      First there is a vow to keep. Bring a force to the Weeping Stone, at 8,9, on the far shore,
      and read the names aloud at the end of three turns in a row: 30 renown. The unicorns have not
      been seen since the flood, but it is written that they will come to hear it.

      Nearer home, hellhounds at 21,11 are digging in the graveyard.
    </description>
  </player>

  <force id="1101" kind="location" owner="1" name="Highcombe" x="7" y="3" walls="1">
    <population race="human" count="1000"/>
    <slot number="1"><soldiers race="human" count="40" weapon="spear" armour="leather"/></slot>
    <item kind="crowns" count="500"/> <item kind="food" count="600"/>
    <item kind="iron" count="40"/> <item kind="lumber" count="200"/>
  </force>
  <force id="1102" kind="legion" owner="1" name="Host of Highcombe" x="7" y="3">
    <character id="1103" name="Lady Maud Averil" race="human" level="4" slot="9" weapon="sword" armour="mail">
      <description>She has her grandmother's chin, and her grandmother's keys.</description>
      <skill name="sword" level="20"/> <skill name="ranger" level="10"/>
    </character>
    <character id="1104" name="Brother Osk" race="human" level="3">
      <skill name="magic" level="30"/> <spell number="ice-lance" memorised="true"/>
    </character>
    <slot number="1"><soldiers race="human" count="60" weapon="spear" armour="leather"/></slot>
    <item kind="wagon" count="3"/>
  </force>

  <force id="1201" kind="location" owner="2" name="Yewhall" x="15" y="3" walls="1">
    <population race="elf" count="1000"/>
    <slot number="1"><soldiers race="elf" count="40" weapon="spear" armour="leather"/></slot>
    <item kind="crowns" count="500"/> <item kind="food" count="600"/>
    <item kind="iron" count="40"/> <item kind="lumber" count="200"/>
  </force>
  <force id="1202" kind="legion" owner="2" name="Host of Yewhall" x="15" y="3">
    <character id="1203" name="Ilvane the Elder" race="elf" level="4" slot="9" weapon="sword" armour="mail">
      <description>He left the midwinter feast early, and has never forgiven himself.</description>
      <skill name="sword" level="20"/> <skill name="ranger" level="10"/>
    </character>
    <character id="1204" name="Sister Wren" race="elf" level="3">
      <skill name="magic" level="30"/> <spell number="ice-lance" memorised="true"/>
    </character>
    <slot number="1"><soldiers race="elf" count="60" weapon="spear" armour="leather"/></slot>
    <item kind="wagon" count="3"/>
  </force>

  <force id="1301" kind="location" owner="3" name="Deepanvil" x="7" y="15" walls="1">
    <population race="dwarf" count="1000"/>
    <slot number="1"><soldiers race="dwarf" count="40" weapon="spear" armour="leather"/></slot>
    <item kind="crowns" count="500"/> <item kind="food" count="600"/>
    <item kind="iron" count="40"/> <item kind="lumber" count="200"/>
  </force>
  <force id="1302" kind="legion" owner="3" name="Host of Deepanvil" x="7" y="15">
    <character id="1303" name="Master Brokka" race="dwarf" level="4" slot="9" weapon="sword" armour="mail">
      <description>
        She can tell a bell's weight by its note, and a buyer's by his boots.
      </description>
      <skill name="sword" level="20"/> <skill name="ranger" level="10"/>
    </character>
    <character id="1304" name="Old Tam" race="dwarf" level="3">
      <skill name="magic" level="30"/> <spell number="ice-lance" memorised="true"/>
    </character>
    <slot number="1"><soldiers race="dwarf" count="60" weapon="spear" armour="leather"/></slot>
    <item kind="wagon" count="3"/>
  </force>

  <force id="1401" kind="location" owner="4" name="Last Muster" x="15" y="15" walls="1">
    <population race="orc" count="1000"/>
    <slot number="1"><soldiers race="orc" count="40" weapon="spear" armour="leather"/></slot>
    <item kind="crowns" count="500"/> <item kind="food" count="600"/>
    <item kind="iron" count="40"/> <item kind="lumber" count="200"/>
  </force>
  <force id="1402" kind="legion" owner="4" name="Host of Last Muster" x="15" y="15">
    <character id="1403" name="Captain Urzha" race="orc" level="4" slot="9" weapon="sword" armour="mail">
      <description>The third of her family to command a guard with no one to guard.</description>
      <skill name="sword" level="20"/> <skill name="ranger" level="10"/>
    </character>
    <character id="1404" name="Drummer Gaut" race="orc" level="3">
      <skill name="magic" level="30"/> <spell number="ice-lance" memorised="true"/>
    </character>
    <slot number="1"><soldiers race="orc" count="60" weapon="spear" armour="leather"/></slot>
    <item kind="wagon" count="3"/>
  </force>

  <force id="1501" kind="location" owner="5" name="Gullhaven" x="3" y="9" walls="1">
    <population race="human" count="1000"/>
    <slot number="1"><soldiers race="human" count="40" weapon="spear" armour="leather"/></slot>
    <item kind="crowns" count="500"/> <item kind="food" count="600"/>
    <item kind="iron" count="40"/> <item kind="lumber" count="200"/>
  </force>
  <force id="1502" kind="legion" owner="5" name="Host of Gullhaven" x="3" y="9">
    <character id="1503" name="Factor Pell" race="human" level="4" slot="9" weapon="sword" armour="mail">
      <description>He has sold the Bell twice already.</description>
      <skill name="sword" level="20"/> <skill name="ranger" level="10"/>
    </character>
    <character id="1504" name="Mother Quill" race="human" level="3">
      <skill name="magic" level="30"/> <spell number="ice-lance" memorised="true"/>
    </character>
    <slot number="1"><soldiers race="human" count="60" weapon="spear" armour="leather"/></slot>
    <item kind="wagon" count="3"/>
  </force>

  <force id="1601" kind="location" owner="6" name="Candlewick" x="19" y="9" walls="1">
    <population race="human" count="1000"/>
    <slot number="1"><soldiers race="human" count="40" weapon="spear" armour="leather"/></slot>
    <item kind="crowns" count="500"/> <item kind="food" count="600"/>
    <item kind="iron" count="40"/> <item kind="lumber" count="200"/>
  </force>
  <force id="1602" kind="legion" owner="6" name="Host of Candlewick" x="19" y="9">
    <character id="1603" name="Abbess Ysolt" race="human" level="4" slot="9" weapon="sword" armour="mail">
      <description>
        She was a child in a rowing boat that night, and remembers who would not stop.
      </description>
      <skill name="sword" level="20"/> <skill name="ranger" level="10"/>
    </character>
    <character id="1604" name="Novice Arn" race="human" level="3">
      <skill name="magic" level="30"/> <spell number="ice-lance" memorised="true"/>
    </character>
    <slot number="1"><soldiers race="human" count="60" weapon="spear" armour="leather"/></slot>
    <item kind="wagon" count="3"/>
  </force>

  <!-- Six free towns lie between the houses. -->
  <force id="2001" kind="location" name="Northwatch" x="11" y="3">
    <description>It has sworn loyalty to both its neighbours, on alternate years.</description>
    <population race="human" count="600"/> <item kind="food" count="250"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
  </force>
  <force id="2002" kind="location" name="Southwatch" x="11" y="15">
    <description>Eel pies, and opinions.</description>
    <population race="human" count="600"/> <item kind="food" count="250"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
  </force>
  <force id="2003" kind="location" name="Fleece Market" x="5" y="6">
    <description>Whatever is shorn in Tolland is sold here.</description>
    <population race="human" count="600"/> <item kind="food" count="250"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
  </force>
  <force id="2004" kind="location" name="Rookery" x="17" y="6">
    <description>A town of scribes, with no one to write to.</description>
    <population race="human" count="600"/> <item kind="food" count="250"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
  </force>
  <force id="2005" kind="location" name="Tinker's Cross" x="5" y="12">
    <description>Half its roofs were once part of Sunder.</description>
    <population race="human" count="600"/> <item kind="food" count="250"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
  </force>
  <force id="2006" kind="location" name="Lantern Hill" x="17" y="12">
    <description>It keeps a light for the boats that did not come back.</description>
    <population race="human" count="600"/> <item kind="food" count="250"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
  </force>

  <force id="3001" kind="legion" name="The Scorched Fold" x="4" y="2">
    <lair renown="5" augment="flaming"/> <item kind="crowns" count="250"/>
    <slot number="1"><soldiers race="hellhound" count="4"/><tactics stance="ambush" retreat="100"/></slot>
  </force>
  <force id="3002" kind="legion" name="The False Lanterns" x="18" y="2">
    <lair renown="5" augment="blessed"/> <item kind="crowns" count="250"/>
    <slot number="1"><soldiers race="wisp" count="9"/><tactics stance="charge" retreat="100"/></slot>
  </force>
  <force id="3003" kind="legion" name="The Lower Workings" x="4" y="16">
    <lair renown="5" augment="keen"/> <item kind="crowns" count="250"/>
    <slot number="1"><soldiers race="troll" count="2"/><tactics stance="charge" retreat="100"/></slot>
  </force>
  <force id="3004" kind="legion" name="The Muleteers' Grave" x="18" y="16">
    <lair renown="5" augment="blessed"/> <item kind="crowns" count="250"/>
    <slot number="1"><soldiers race="sand-dog" count="5"/><tactics stance="ambush" retreat="100"/></slot>
  </force>
  <force id="3005" kind="legion" name="The Smugglers' Run" x="1" y="7">
    <lair renown="5" augment="keen"/> <item kind="crowns" count="250"/>
    <slot number="1"><soldiers race="sand-dog" count="5"/><tactics stance="ambush" retreat="100"/></slot>
  </force>
  <force id="3006" kind="legion" name="The Opened Graves" x="21" y="11">
    <lair renown="5" augment="blessed"/> <item kind="crowns" count="250"/>
    <slot number="1"><soldiers race="hellhound" count="4"/><tactics stance="ambush" retreat="100"/></slot>
  </force>
  <force id="3100" kind="legion" name="The Drowned Court" x="11" y="9">
    <description>They are still at table.</description>
    <lair renown="25"/> <item kind="great-bell" count="1"/> <item kind="crowns" count="400"/>
    <character id="3101" name="Queen Aldith" race="ghost" level="5" slot="9">
      <skill name="magic" level="30"/> <spell number="ice-lance" memorised="true"/>
      <tactics stance="charge" retreat="100"/>
    </character>
    <slot number="1"><soldiers race="ghost" count="6"/><tactics stance="charge" retreat="100"/></slot>
    <slot number="2"><soldiers race="ghost" count="6"/><tactics stance="charge" retreat="100"/></slot>
  </force>

  <!-- The clock: what happens whatever anyone does. -->
  <event name="First word">
    <when turn="1"/>
    <tell to="everyone" title="The water falls">
      The Mere has dropped by the height of a man. A weathercock has come up out of it, and turns
      against the wind.
    </tell>
  </event>
  <event name="The eel catchers">
    <when turn="2"/>
    <tell to="everyone" title="What the eel catchers saw">
      Two brothers from Southwatch rowed as far as the fog, and one of the drowned climbed into the
      boat. The elder put an eel spear through it three times, as he might through smoke. The
      younger has not spoken since.

      Plain spears will do little against the dead. Whoever means to dine in Sunder has six turns
      to find magic, or to raise far more soldiers than would seem enough.
    </tell>
  </event>
  <event name="The carters">
    <when turn="3"/>
    <tell to="everyone" title="The carters do their sums">
      The roof of the feast hall is out of the water, and every carter in Tolland has been asked
      the same idle question. They all give the same answer: a great many wagons, built in good
      time, and food for the road. The Bell weighs 20,000.

      At night there is baying under the Mere. It is nearer the shore than it was, both east and
      west, and travellers would do well to go in company.
    </tell>
  </event>
  <event name="Hounds">
    <when turn="4"/>
    <tell to="everyone" title="Something came ashore">
      There are tracks in the new mud, leading out of the water, and the reeds beside them are
      burnt. The queen kept hounds. They are hunting along the shore, east and west.
    </tell>
    <bring>
      <force id="3201" kind="legion" name="The Queen's Hounds" x="7" y="9">
        <lair renown="8" roam="2"/>
        <slot number="1"><soldiers race="hellhound" count="10"/></slot>
      </force>
    </bring>
    <bring>
      <force id="3202" kind="legion" name="The Queen's Whelps" x="15" y="9">
        <lair renown="8" roam="2"/>
        <slot number="1"><soldiers race="hellhound" count="10"/></slot>
      </force>
    </bring>
    <reveal lair="3201" to="everyone"/> <reveal lair="3202" to="everyone"/>
  </event>
  <event name="The Mere drains">
    <when turn="8"/>
    <terrain at="The Mere" kind="swamp" shown="true"/>
    <terrain at="Sunder" kind="plains" shown="true"/>
    <barrier at="Sunder" up="false" shown="true"/>
    <tell to="everyone" title="The road to Sunder">
      The last of the water went in the night, with a noise like a long breath. The Mere is swamp
      from shore to shore, and the fog has lifted from Sunder. There are lights in the feast hall.
      Remember the eel catchers: bring magic, or a great many spears.
    </tell>
  </event>
  <event name="Clouds">
    <when turn="21"/>
    <tell to="everyone" title="Clouds in the north">
      The geese have gone early. Three turns remain before the rains.
    </tell>
  </event>

  <!-- The Bell. -->
  <event name="The streets" each-side="true">
    <when enters="Sunder"/>
    <tell to="side" title="In Sunder">
      {force} walks up a street where the washing is still on the lines. In the hall a long table is
      laid, and every face at it turns. The woman at its head asks, quite pleasantly, which of you
      opened the sluices.
    </tell>
  </event>
  <event name="The court falls">
    <when falls="3100"/>
    <tell to="everyone" title="The feast is over">
      The lights have gone out in Sunder. {player} has the Great Bell, and a long way to drag it.
    </tell>
  </event>
  <event name="It tolls" repeat="1">
    <when holds="great-bell"/>
    <tell to="everyone" title="The Bell is heard">
      No amount of sacking will keep it quiet. It is at {place}, with {force} of {player}.
    </tell>
  </event>
  <event name="It is hung" each-side="true">
    <when holds="great-bell" at="Belfry"/>
    <tell to="everyone" title="Ropes and scaffolding">
      {player} has brought the Bell to the Belfry at {place}. In three more turns it will be hung.
      Whoever objects had better do so in person.
    </tell>
  </event>

  <!-- Each house's own errand. An event may be another's undoing. -->
  <event name="The daybook is read">
    <when turn="4" at="Sluice House" turns="4" player="2" unless="The daybook burns"/>
    <goal progress="the search has lasted">Search the Sluice House for four turns in a row: 40 renown.</goal>
    <tell to="everyone" title="The keeper's daybook">
      The Thorn Court has had one page copied and nailed to every door in Tolland. It reads:
      "Midwinter. Frost. Received of the Lady Averil, forty crowns, for one night's work."
    </tell>
    <award renown="40" why="finding who drowned Sunder"/>
    <award renown="-20" player="1" why="your grandmother's forty crowns"/>
  </event>
  <event name="The daybook burns">
    <when turn="4" at="Sluice House" turns="3" player="1" unless="The daybook is read"/>
    <goal progress="the search has lasted">Search the Sluice House for three turns in a row: 30 renown.</goal>
    <tell to="side" title="Ashes">
      It was under the hearthstone. Forty crowns: you had always supposed that it was more. It is
      damp, and takes a long time to burn.
    </tell>
    <tell to="side" title="Smoke" player="2">
      There is smoke over the Sluice House. Whatever the keeper wrote, no one will read it.
    </tell>
    <award renown="30" why="keeping the family name"/>
  </event>
  <event name="The dray">
    <when holds="iron" count="100" at="Old Foundry" player="3"/>
    <goal>Bring 100 iron to the Old Foundry in one force: the dray, and 30 renown.</goal>
    <take item="iron" count="100"/>
    <give item="founders-dray"/>
    <award renown="30" why="mending the great dray"/>
    <tell to="there" title="Hammers at the Old Foundry">
      It has twelve wheels, and it was under the nettles all along. By dawn the dwarves have it
      rolling.
    </tell>
  </event>
  <event name="The oath">
    <when falls="3101" player="4" unless="The queen is gone"/>
    <goal>Strike down Queen Aldith yourself: the old Guard, and 40 renown.</goal>
    <tell to="side" title="Stood down">
      She looks at your colours for some time. "You are late," she says, and then, "Dismissed." When
      she has gone, three of the old Guard are still standing to attention. It seems that they would
      rather stay on.
    </tell>
    <award renown="40" why="laying the queen to rest"/>
    <bring joins="true">
      <force id="3301" kind="legion" name="The Old Guard" x="11" y="9">
        <slot number="1"><soldiers race="ghost" count="3"/></slot>
      </force>
    </bring>
  </event>
  <event name="The queen is gone">
    <when falls="3101" unless="The oath"/>
    <tell to="side" title="Too late" player="4">
      The sentry facing the Mere reports that no one is looking back. Another hand has laid the
      queen to rest.
    </tell>
  </event>
  <event name="Good credit">
    <when holds="crowns" count="1800" player="5"/>
    <goal>Gather 1,800 crowns in one force or town: a free company, and 30 renown.</goal>
    <tell to="side" title="Good credit">
      Word gets round. A captain with a broken nose calls to ask whether you have any enemies, and
      whether you would like fewer.
    </tell>
    <award renown="30" why="being owed by everyone"/>
    <bring joins="true">
      <force id="3302" kind="legion" name="The Broken Noses" x="3" y="9">
        <slot number="1"><soldiers race="human" count="40" weapon="sword" armour="mail"/></slot>
      </force>
    </bring>
  </event>
  <event name="The names">
    <when at="Weeping Stone" turns="3" player="6"/>
    <goal progress="the vigil has lasted">Keep vigil at the Weeping Stone for three turns in a row: 30 renown.</goal>
    <tell to="there" title="The last name">
      It takes three weeks to read them all. At the last one the stone is dry, and there are white
      shapes standing among the reeds, listening.
    </tell>
    <award renown="30" why="reading the names of the drowned"/>
    <bring joins="true">
      <force id="3303" kind="legion" name="The Mourners" x="8" y="9">
        <slot number="1"><soldiers race="unicorn" count="6"/></slot>
      </force>
    </bring>
  </event>

  <!-- Two endings. -->
  <event name="Crowned">
    <when holds="great-bell" at="Belfry" turns="4"/>
    <goal public="true" progress="the Bell has hung">Hang the Great Bell in a Belfry for four turns in a row, and rule Tolland.</goal>
    <tell to="everyone" title="The Bell is rung">
      It is heard in every parish of Tolland. Old people come to their doors, and children ask what
      the noise is. Out on the mud the last walls of Sunder lie down, like cattle, one after
      another.

      {player} rules in Tolland. One of the first decrees concerns the locking of sluices.
    </tell>
    <end winner="side"/>
  </event>
  <event name="Possession">
    <when turn="24" holds="great-bell"/>
    <award renown="60" why="holding the Great Bell"/>
  </event>
  <event name="The rains">
    <when turn="24"/>
    <terrain at="The Mere" kind="sea"/>
    <tell to="everyone" title="The rains">
      It rains for nine days, and the Mere comes home. No one has been crowned. The houses meet on
      the shore, wet through, and agree that the strongest of them had better be called Steward,
      just until the water falls again.
    </tell>
    <end winner="score"/>
  </event>
</world>
