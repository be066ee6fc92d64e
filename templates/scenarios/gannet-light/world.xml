<?xml version='1.0' encoding='utf-8'?>
<world format="1" name="Gannet Light" turn="0" next-id="1">
  <description>
    For ninety years, three towns have shared the cost of the oil for Gannet Light. Nine nights ago
    it went dark. The keeper is missing, the lamp room is empty, and wreckers are showing a light of
    their own.

    The harvest has failed. The grain fleet that must feed this coast will reach the reefs in turn
    12, and its commodore will land the whole cargo with whoever lights him in.

    The storm lens lies on the Knuckle, at 8,7, with the Wreckers. They are a dozen, with swords,
    and the floods will keep everyone from the Knuckle until turn 5 ends. Take the lens from them,
    bring it to Gannet Light, at 8,2, and hold it there at the end of three turns in a row, and the
    coast is yours. It weighs 2,400, so bring two wagons to spare, and whoever beats its escort
    takes it. If no one has done it by the end of turn 12, the fleet strikes, and the highest score
    wins.
  </description>
  <map>
    <row>~~~~~~~~~~~~~~~</row>
    <row>~~~~~~mhm~~~~~~</row>
    <row>~~dd~~h.h~~dd~~</row>
    <row>~~.dd~h.h~dd.~~</row>
    <row>~..f.......f..~</row>
    <row>~....hh.hh....~</row>
    <row>~.....hhh.....~</row>
    <row>~....mh.hm....~</row>
    <row>~.fff.....fff.~</row>
    <row>~.ff..s.s..ff.~</row>
    <row>~~.f.s...s.f.~~</row>
    <row>~~~.ss...ss.~~~</row>
    <row>~~~~~ss.ss~~~~~</row>
    <province x="6" y="9" river="true"/>
    <province x="5" y="10" river="true"/>
    <province x="5" y="11" river="true"/>
    <province x="4" y="12" river="true"/>
    <province x="3" y="7" road="true"/>
    <province x="4" y="7" road="true"/>
    <province x="5" y="7" road="true"/>
    <province x="6" y="7" road="true"/>
    <province x="7" y="7" road="true"/>
    <province x="8" y="7" road="true" barrier="true"/>
    <province x="8" y="2" road="true"/>
    <province x="8" y="3" road="true"/>
    <province x="8" y="4" road="true"/>
    <province x="8" y="5" road="true"/>
    <province x="8" y="6" road="true"/>
    <province x="8" y="8" road="true"/>
    <province x="8" y="9" road="true"/>
    <province x="8" y="10" road="true"/>
    <province x="8" y="11" road="true"/>
    <province x="8" y="12" road="true"/>
    <province x="13" y="7" road="true"/>
    <province x="12" y="7" road="true"/>
    <province x="11" y="7" road="true"/>
    <province x="10" y="7" road="true"/>
    <province x="9" y="7" road="true"/>
    <province x="10" y="9" river="true"/>
    <province x="11" y="10" river="true"/>
    <province x="11" y="11" river="true"/>
    <province x="12" y="12" river="true"/>
    <region name="The Reefs" x="1" y="1" to-x="7" to-y="3" known="true">
      <description>At low water you can count the keels.</description>
    </region>
    <region name="The Teeth" x="9" y="1" to-x="15" to-y="3" known="true">
      <description>The fleet must pass them, and has never done so in the dark.</description>
    </region>
    <region name="Gannet Road" x="7" y="3" to-x="9" to-y="6" known="true">
      <description>It was built for the oil carts. Grass grows down the middle.</description>
    </region>
    <region name="The Moss" x="5" y="8" to-x="11" to-y="13" known="true">
      <description>Peat, eels and mist.</description>
    </region>
    <region name="Brack Levels" x="1" y="4" to-x="7" to-y="8" known="true">
      <description>Nets dry on every hedge. They have been dry for some time.</description>
    </region>
    <region name="Abbey Lands" x="9" y="4" to-x="15" to-y="8" known="true">
      <description>The best barley on the coast, in any year but this.</description>
    </region>
    <place name="Gannet Light" x="8" y="2" known="true">
      <description>
        A white tower with a black top. The door is open, and there is no furniture.
      </description>
    </place>
    <place name="The Knuckle" x="8" y="7" known="true">
      <description>
        A hill in a ring of floodwater. From the sea, a lamp on it looks just like the Light.
      </description>
    </place>
    <place name="Peat Hut" x="8" y="10" known="true">
      <description>One room, one window, and no reason to go there.</description>
    </place>
  </map>
  <player id="1" name="Brack Harbour">
    <description>
      Two winters ago the herring failed, and you stopped sending Brack's third of the oil money.
      The other two towns were paying, and a lamp can burn a little lower. You have told no one.

      Your son is the pilot of the leading grain ship.

      The keeper, Annis Reed, knows who paid and who did not. If she is alive, it would be as well
      to find her before anyone else does.
    </description>
  </player>
  <player id="2" name="Orrin Abbey">
    <description>
      Two winters ago the chapter house roof fell in, and you mended it with the Abbey's third of
      the oil money. The other two towns were paying, and you always meant to put it back. You have
      not even told your confessor.

      Four hundred people eat at your gate each day, and the barn will be bare by midwinter.

      The keeper, Annis Reed, knows who paid and who did not. If she is alive, it would be as well
      to find her before anyone else does.
    </description>
  </player>
  <player id="3" name="The Eel Reeves" spare="true">
    <description>
      Two winters ago you asked yourself why eel catchers should pay for a sea light, and stopped
      sending your third of the oil money. The other two towns were paying, and no one came to ask.
      You have told no one.

      The man who calls himself Captain Lantern is your brother Wat, whom you turned out of the fen.
      Beat the wreckers yourself, and the shame stays in the family: 10 renown.

      The keeper, Annis Reed, knows who paid and who did not. If she is alive, it would be as well
      to find her before anyone else does.
    </description>
  </player>
  <force id="1101" kind="location" owner="1" name="Brack" x="3" y="7" walls="1">
    <slot number="1">
      <soldiers race="human" count="30" weapon="spear" armour="leather"/>
    </slot>
    <population race="human" count="900"/>
    <item kind="crowns" count="450"/>
    <item kind="food" count="600"/>
    <item kind="iron" count="50"/>
    <item kind="lumber" count="120"/>
  </force>
  <force id="1102" kind="legion" owner="1" name="The Harbour Watch" x="3" y="7">
    <character id="1103" name="Widow Tarn" race="human" level="4" slot="9" weapon="sword" armour="mail">
      <description>
        She counts the boats out, and stands on the quay until she has counted them in.
      </description>
      <skill name="sword" level="20"/>
    </character>
    <character id="1104" name="Jory Weatherwise" race="human" level="3">
      <skill name="magic" level="30"/>
      <spell number="173" memorised="true"/>
    </character>
    <slot number="1">
      <soldiers race="human" count="40" weapon="spear" armour="leather"/>
    </slot>
    <item kind="wagon" count="3"/>
    <item kind="food" count="80"/>
  </force>
  <force id="1201" kind="location" owner="2" name="Orrin" x="13" y="7" walls="1">
    <slot number="1">
      <soldiers race="human" count="30" weapon="spear" armour="leather"/>
    </slot>
    <population race="human" count="900"/>
    <item kind="crowns" count="450"/>
    <item kind="food" count="600"/>
    <item kind="iron" count="50"/>
    <item kind="lumber" count="120"/>
  </force>
  <force id="1202" kind="legion" owner="2" name="The Lay Brothers" x="13" y="7">
    <character id="1203" name="Prior Edmer" race="human" level="4" slot="9" weapon="sword" armour="mail">
      <description>
        He has preached on the dark Light three Sundays running, and looked at no one.
      </description>
      <skill name="sword" level="20"/>
    </character>
    <character id="1204" name="Sister Wren" race="human" level="3">
      <skill name="magic" level="30"/>
      <spell number="173" memorised="true"/>
    </character>
    <slot number="1">
      <soldiers race="human" count="40" weapon="spear" armour="leather"/>
    </slot>
    <item kind="wagon" count="3"/>
    <item kind="food" count="80"/>
  </force>
  <force id="1301" kind="location" owner="3" name="Withy Staithe" x="8" y="12" walls="1">
    <slot number="1">
      <soldiers race="human" count="30" weapon="spear" armour="leather"/>
    </slot>
    <population race="human" count="900"/>
    <item kind="crowns" count="450"/>
    <item kind="food" count="600"/>
    <item kind="iron" count="50"/>
    <item kind="lumber" count="120"/>
  </force>
  <force id="1302" kind="legion" owner="3" name="The Punt Levy" x="8" y="12">
    <character id="1303" name="Reeve Hob Sallow" race="human" level="4" slot="9" weapon="sword" armour="mail">
      <description>
        He has never been to sea, and does not see why he should pay for it.
      </description>
      <skill name="sword" level="20"/>
    </character>
    <character id="1304" name="Old Mother Sedge" race="human" level="3">
      <skill name="magic" level="30"/>
      <spell number="173" memorised="true"/>
    </character>
    <slot number="1">
      <soldiers race="human" count="40" weapon="spear" armour="leather"/>
    </slot>
    <item kind="wagon" count="3"/>
    <item kind="food" count="80"/>
  </force>
  <force id="3100" kind="legion" name="The Wreckers" x="8" y="7">
    <description>
      They are the best dressed people on the coast, and nothing that they wear fits.
    </description>
    <lair renown="15"/>
    <character id="3101" name="Captain Lantern" race="human" level="3" slot="9" weapon="sword" armour="mail"/>
    <slot number="1">
      <soldiers race="human" count="12" weapon="sword" armour="leather"/>
    </slot>
    <item kind="storm-lens" count="1"/>
    <item kind="crowns" count="200"/>
  </force>
  <force id="3001" kind="legion" name="West Dune Dogs" x="4" y="4">
    <lair renown="4"/>
    <slot number="1">
      <soldiers race="sand-dog" count="4"/>
    </slot>
    <item kind="crowns" count="120"/>
  </force>
  <force id="3002" kind="legion" name="East Dune Dogs" x="12" y="4">
    <lair renown="4"/>
    <slot number="1">
      <soldiers race="sand-dog" count="4"/>
    </slot>
    <item kind="crowns" count="120"/>
  </force>
  <event name="First wreck">
    <when turn="1"/>
    <tell to="everyone" title="A collier on the reef">
      The collier Patience steered for the wreckers' lamp last night, and her crew came ashore with
      the morning tide. The wreckers were there to meet them. A boy who hid in the dunes counted
      twelve swords, and a captain in mail. Forty spears should beat them. Keeping the lens from the
      neighbours will take more, and there is time to raise them.
    </tell>
  </event>
  <event name="Smoke on the moss">
    <when turn="2"/>
    <tell to="everyone" title="Smoke on the moss">
      Peat cutters have seen smoke from the old Peat Hut, at 8,10, and a woman outside it who cleans
      the one window every evening at dusk. Whoever has a force there at the end of turn 3, or
      later, will learn who she is.
    </tell>
  </event>
  <event name="The keeper">
    <when turn="3" at="Peat Hut" after="Smoke on the moss"/>
    <award renown="10" why="finding the keeper"/>
    <tell to="everyone" title="What the keeper said">
      {player} has found Annis Reed, and she will not be hushed. "No one stole the Light. Not one of
      you has sent a penny for two years, and each of you thought that the others had. I burned my
      savings, and then my furniture, and then my boat. When I walked inland to beg, the wreckers
      found the door open."

      She has the account by heart. Any town that brings 150 crowns to Gannet Light will have paid
      its arrears, and gains 20 renown.
    </tell>
    <goal>From turn 3, have a force at the Peat Hut, at 8,10, before anyone else: 10 renown.</goal>
  </event>
  <event name="Arrears" each-side="true">
    <when at="Gannet Light" holds="crowns" count="150" after="The keeper"/>
    <take item="crowns" count="150"/>
    <award renown="20" why="paying for the oil at last"/>
    <tell to="everyone" title="A debt is paid">
      {player} has brought two years' oil money to Gannet Light. Annis Reed counted it twice, and
      wrote a receipt.
    </tell>
    <goal>Bring 150 crowns to Gannet Light, and pay for the oil: 20 renown.</goal>
  </event>
  <event name="The floods fall">
    <when turn="4"/>
    <tell to="everyone" title="The floods are falling">
      The tops of the gateposts show on the road to the Knuckle. The way will open as turn 5 ends,
      so an army that stands beside it then can attack in turn 6. The wreckers have been seen
      sharpening things.
    </tell>
  </event>
  <event name="The road opens">
    <when turn="5"/>
    <barrier at="The Knuckle" up="false" shown="true"/>
    <reveal lair="3100" to="everyone"/>
    <tell to="everyone" title="The road is open">
      The water has left the road to the Knuckle, at 8,7. Captain Lantern has hung out his false
      light early, as if he wanted company.
    </tell>
  </event>
  <event name="The false light dies">
    <when falls="3100"/>
    <tell to="everyone" title="The false light is out">
      {player} has broken the wreckers. In their loft were eleven ships' bells, a cradle, and the
      storm lens, wrapped in a wedding dress. It is five provinces by road to Gannet Light.
    </tell>
  </event>
  <event name="A family matter">
    <when falls="3100" player="3"/>
    <award renown="10" why="settling a family matter"/>
    <tell to="side" title="Wat">
      He had kept the eel knife that you gave him when he was ten. No one else need know his name.
    </tell>
    <goal>Beat the Wreckers yourself: 10 renown.</goal>
  </event>
  <event name="Where the lens is" repeat="1">
    <when holds="storm-lens"/>
    <tell to="everyone" title="A glint on the road">
      The storm lens cannot be hidden, for it throws the sun back for miles. {player} has it, with
      {force}, at {place}.
    </tell>
  </event>
  <event name="The wick is lit">
    <when holds="storm-lens" at="Gannet Light"/>
    <tell to="everyone" title="A spark on the Head">
      {player} has carried the lens up the hundred and twelve steps. It must be bedded, levelled and
      trimmed, and if it is still there after two more turns, the Light will burn. Anyone who means
      to prevent that should be marching.
    </tell>
  </event>
  <event name="Topsails">
    <when turn="9"/>
    <tell to="everyone" title="Topsails">
      A fishing boat has spoken the grain fleet: thirty sail, deep laden, with a gale behind them.
      Unless the lens stands in Gannet Light by the end of turn 10, it cannot be ready in time.
    </tell>
  </event>
  <event name="The Light burns">
    <when holds="storm-lens" at="Gannet Light" turns="3"/>
    <tell to="everyone" title="The Light burns">
      At dusk the beam goes out over the reefs, and far off a ship's gun answers it. Thirty sail
      come in, one behind another, and anchor under the flag of {player}. There will be bread this
      winter. At the feast someone proposes that the three towns should share the cost of the oil,
      and it is carried without a voice against.
    </tell>
    <end winner="side"/>
    <goal public="true" progress="the lens has stood">
      Take the storm lens from the Wreckers, and hold it in Gannet Light for three turns in a row.
    </goal>
  </event>
  <event name="The fleet strikes">
    <when turn="12" unless="The Light burns"/>
    <tell to="everyone" title="The fleet strikes">
      They came on in the dark, looking for a light. For a week the tide brings in wet wheat, and
      the whole coast goes down with sacks to gather it. No one speaks of wreckers any more. The
      strongest town will live through the winter, and the others will ask it for terms.
    </tell>
    <end winner="score"/>
  </event>
</world>
