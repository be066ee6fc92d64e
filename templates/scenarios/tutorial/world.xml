<?xml version="1.0" encoding="utf-8"?>
<!-- Each lesson's event brings on the force for the next, so that no earlier slip can spoil it. -->
<world format="1" name="Saltby Vale" turn="0">
  <description>
    The old reeve of Saltby has retired to keep bees, and has left you the keys. You have two small
    towns, a quiet valley, and no rival in a hurry. It is a good place to learn.
  </description>
  <map>
    <row>~~~~~~~~~~~~</row>
    <row>~.~~mhm~~~~~</row>
    <row>~~~~.hf~~~~~</row>
    <row>~~~.....~.f~</row>
    <row>~~~........~</row>
    <row>~~~...ff~.h~</row>
    <row>~.~~...~~~~~</row>
    <row>~~~~~~~~~~~~</row>
    <region name="Saltby Vale" x="1" y="1" to-x="12" to-y="8" known="true"/>
    <place name="Old Mill" x="7" y="5" known="true"/>
    <place name="Gull Rock" x="2" y="7" known="true"/>
    <place name="High Camp" x="6" y="2" known="true"/>
    <place name="Beacon" x="10" y="5" known="true"/>
  </map>
  <player id="1" name="The Reeve of Saltby"/>

  <force id="101" kind="location" owner="1" name="Saltby" x="4" y="5">
    <population race="human" count="600"/>
    <item kind="crowns" count="400"/>
    <item kind="food" count="300"/>
    <quote item="wine" usual="120" ask="120" bid="100"/>
  </force>
  <force id="102" kind="location" owner="1" name="Seaholm" x="2" y="2">
    <population race="human" count="150"/>
    <item kind="food" count="100"/>
  </force>
  <force id="103" kind="location" name="Fairwater" x="6" y="7">
    <slot number="1"><soldiers race="human" count="60" weapon="spear" armour="mail"/></slot>
    <population race="human" count="500"/>
    <quote item="wine" usual="330" ask="330" bid="297"/>
  </force>
  <force id="11" kind="legion" owner="1" name="Wardens" x="4" y="5">
    <character id="21" name="Captain Bryn" race="human" level="2" slot="9" weapon="sword"/>
    <slot number="1"><soldiers race="human" count="10" weapon="spear" armour="leather"/></slot>
  </force>

  <event name="March">
    <when at="Old Mill" force="11"/>
    <goal>March the Wardens to the Old Mill.</goal>
    <lesson>
      <description>
        Welcome! Each turn you write **orders**, and then they are all carried out at once. Orders
        go to **forces**: your towns, fleets and **legions**, which are bands that travel by land.
        Each square of the map is a **province**. Nothing here can go wrong for good.
      </description>
      <task force="11" at="Old Mill" order="MOVE 11 normal TO 7 5">
        Choose the **Wardens**, and then click the **Old Mill**, which is ringed on the map.
      </task>
      <task>
        Your click wrote that line: move force 11, at normal pace, to column 7, row 5. By mail you
        would type just the same. Under the line is its **forecast**, which says what will happen. A
        legion on foot has 20 points to spend in a turn, and each step over plains costs 5.
      </task>
    </lesson>
    <tell to="side" title="Flour on their boots">
      The Wardens reach the mill. Back in Saltby, a galley ties up beside a great heap of salt.
    </tell>
    <give item="salt" count="150" force="101"/>
    <bring>
      <force id="12" kind="fleet" owner="1" name="Puffin" x="4" y="5">
        <character id="22" name="Skipper Nan" race="human" level="2"/>
        <slot number="1">
          <soldiers race="human" count="5" weapon="spear"/>
          <item kind="galley" count="1"/>
        </slot>
      </force>
    </bring>
  </event>

  <event name="Load a fleet">
    <when after="March" at="2,2" force="12" holds="salt" count="50"/>
    <goal>Ship at least 50 salt to Seaholm in the Puffin.</goal>
    <lesson>
      <description>
        Everything has a weight, and a ship carries only so much. A fleet with too much aboard
        stays in port for the whole turn. Let us make that mistake now, while it is free.
      </description>
      <task force="12" can-move="no" once="true" click="Load…; Move salt to Puffin"
            order="T6 101 12 salt 150">
        Choose the **Puffin** and press **Load…**. Then press the arrow beside Saltby's **salt**, to
        put all of it aboard.
      </task>
      <task force="12" can-move="yes" holds="salt" count="50"
            click="Load…; How many salt; Move salt to Saltby" order="T6 12 101 salt 60">
        Too heavy! The gauge is red, and the forecast has warned you in good time. T6 is the order
        that hands things over. One salt weighs 100, so type **60** in the box beside the Puffin's
        **salt**, and press its arrow to hand those back.
      </task>
      <task force="12" at="2,2" order="MOVE 12 normal TO 2 2">
        She floats. Go **Back to the map** and click **Seaholm**. Orders run from top to bottom, so
        she will load first and then sail. The Wardens may rest: being idle does no harm.
      </task>
    </lesson>
    <tell to="side" title="Salt for the herring">
      Seaholm cheers the Puffin in. A fisherman has seen smoke on Gull Rock, where no one lives.
    </tell>
    <bring>
      <force id="13" kind="legion" owner="1" name="Skyriders" x="4" y="5">
        <character id="23" name="Lark" race="elf" level="2" mount="pegasus"/>
        <slot number="1"><soldiers race="elf" count="3" weapon="bow" mount="pegasus"/></slot>
      </force>
    </bring>
  </event>

  <event name="Fly">
    <when after="Load a fleet" at="Gull Rock" force="13"/>
    <goal>Fly the Skyriders over the sea to Gull Rock.</goal>
    <lesson>
      <description>
        A legion cannot walk on water, but it can fly if its wings can lift all that it has. Flight
        is quick, and costs the same over sea, hill and forest.
      </description>
      <task force="13" at="Gull Rock" click="Fly" order="MOVE 13 fly TO 2 7">
        Choose the **Skyriders**, who ride winged horses. Press **Fly**, and see how much more of
        the map lights up. Then click **Gull Rock**.
      </task>
    </lesson>
    <tell to="side" title="A castaway">
      The smoke was a shipwrecked cook's. He asks who is feeding the soldiers up at High Camp. There
      is an awkward silence.
    </tell>
    <give item="food" count="100" force="101"/>
    <bring>
      <force id="14" kind="legion" owner="1" name="Hill Watch" x="6" y="2">
        <slot number="1"><soldiers race="human" count="20" weapon="spear" armour="leather"/></slot>
      </force>
    </bring>
    <bring>
      <force id="15" kind="legion" owner="1" name="Carters" x="4" y="5">
        <character id="25" name="Old Tam" race="human"/>
        <item kind="wagon" count="4"/>
      </force>
    </bring>
  </event>

  <event name="Feed an army">
    <when after="Fly" at="High Camp" force="15" holds="food" count="60"/>
    <goal>Bring wagons of food to the Hill Watch, at High Camp.</goal>
    <lesson>
      <description>
        Each soldier eats 1 food a turn. The hills give the Hill Watch only 8 of the 20 that they
        need, and their packs are empty. Hungry soldiers fight badly, and then they go home. Your
        forces in one province share their food without being told.
      </description>
      <task force="15" holds="food" count="80" can-move="yes"
            click="Load…; How many food; Move food to Carters" order="T6 101 15 food 100">
        Choose the **Carters** and press **Load…**. Type **100** in the box beside Saltby's
        **food**, and press its arrow. Food is heavy, so do not take it all.
      </task>
      <task force="15" at="High Camp" order="MOVE 15 normal TO 6 2">
        Go **Back to the map** and click **High Camp**. The forecast's warning of hunger will go.
      </task>
    </lesson>
    <tell to="side" title="Supper">
      The Hill Watch eat in silence, and then sing. All this must be paid for, says Old Tam, and
      wine is dear in Fairwater.
    </tell>
    <bring>
      <force id="16" kind="legion" owner="1" name="Pedlars" x="4" y="5">
        <character id="26" name="Mistress Quill" race="human"/>
        <item kind="wagon" count="4"/>
        <item kind="crowns" count="100"/>
      </force>
    </bring>
  </event>

  <event name="Trade">
    <when after="Feed an army" at="6,7" force="16" holds="crowns" count="150"/>
    <goal>Turn the Pedlars' 100 crowns into 150, by selling wine in Fairwater.</goal>
    <lesson>
      <description>
        **Crowns** are money. Every large town has a market with its own prices: 100 wine costs 120
        crowns in Saltby, and fetches 297 in Fairwater. You can buy, travel and sell in one turn,
        and the profit adds to your score.
      </description>
      <task force="16" holds="wine" count="40" can-move="yes" click="Buy; Add to my orders"
            order="BUY 16 wine all">
        Choose the **Pedlars** and press **Buy**. Pick **wine** as the item, tick **all** for as
        much as the wagons hold, and press **Add to my orders**.
      </task>
      <task force="16" at="6,7" order="MOVE 16 normal TO 6 7">
        Click **Fairwater** on the map, to send them there.
      </task>
      <task force="16" holds="crowns" count="150" after-march="true" click="Sell; Add to my orders"
            order="SELL 16 wine all">
        Press **Sell**. Set **When** to **After the march**, or they will sell it before they leave.
        Pick **wine**, tick **all**, and press **Add to my orders**.
      </task>
    </lesson>
    <tell to="side" title="A full purse, and bad news">
      Mistress Quill counts it twice. She has heard that robbers have closed the causeway, and that
      no one can get through to light the Beacon.
    </tell>
    <bring>
      <force id="17" kind="legion" owner="1" name="Foxes" x="8" y="5">
        <character id="27" name="Wick" race="human" level="2" weapon="sword">
          <skill name="thief" level="20"/>
        </character>
        <slot number="1"><soldiers race="human" count="4" weapon="bow"/></slot>
      </force>
    </bring>
    <bring>
      <force id="31" kind="legion" name="Toll Gang" x="9" y="5" guarding="true">
        <slot number="1"><soldiers race="orc" count="30" weapon="sword" armour="mail"/></slot>
      </force>
    </bring>
  </event>

  <event name="Slip past a guard">
    <when after="Trade" at="Beacon" force="17"/>
    <goal>Get the Foxes past the Toll Gang, to the Beacon.</goal>
    <lesson>
      <description>
        A force on **guard** halts any foe who walks into its province, and attacks. The Toll Gang
        guards the only road, and the Foxes are too few to fight. But a small band can go by
        **stealth**: at half speed, and unseen unless the guard has a ranger or thief to spot it.
      </description>
      <task force="17" begins="MOVE 17 stealth" at="Beacon" click="Stealth"
            order="MOVE 17 stealth TO 10 5">
        Choose the **Foxes**, press **Stealth**, and then click the **Beacon**.
      </task>
      <task>
        The forecast still warns you, because it knows only what you know, and you cannot see who is
        in the gang. In a real game that would be a gamble. Here, take our word: they have no spotter.
      </task>
    </lesson>
    <tell to="side" title="The Beacon burns">
      The Toll Gang never looked up from their dice. By the Beacon's light, Wick sees where the
      robbers keep their takings: a den in the wood. Saltby's soldiers fall in.
    </tell>
    <bring>
      <force id="18" kind="legion" owner="1" name="Ironsides" x="4" y="5">
        <character id="28" name="Marshal Oda" race="human" level="4" slot="9" weapon="sword" armour="mail"/>
        <slot number="1"><soldiers race="human" count="25" weapon="sword" armour="mail"/></slot>
        <slot number="6"><soldiers race="human" count="10" weapon="bow" armour="leather"/></slot>
        <item kind="wagon" count="4"/>
        <item kind="food" count="120"/>
      </force>
    </bring>
    <bring>
      <force id="32" kind="legion" name="Robbers' Den" x="7" y="3">
        <lair renown="15"/>
        <slot number="1"><soldiers race="orc" count="12" weapon="spear" armour="leather"/></slot>
        <item kind="crowns" count="240"/>
      </force>
    </bring>
    <reveal lair="32" to="side"/>
  </event>

  <event name="Win a battle">
    <when after="Slip past a guard" falls="32"/>
    <goal>Beat the robbers in their den, with the Ironsides.</goal>
    <lesson>
      <description>
        To fight, end your march in the foe's province and give the order to attack. The battle
        then plays itself out, with dice, so bring more than enough. You have 35 soldiers, and
        there are 12 robbers.
      </description>
      <task force="18" at="7,3" order="MOVE 18 normal TO 7 3">
        Choose the **Ironsides**, and click the **Robbers' Den**.
      </task>
      <task force="18" begins="ATTACK 18 32" click="Attack; Add to my orders" order="ATTACK 18 32">
        Being there is not enough. Press **Attack**, see that the target is the **Robbers' Den**,
        and press **Add to my orders**.
      </task>
    </lesson>
    <tell to="side" title="The den is empty">
      The robbers are gone, and their takings are yours. A clerk has written it all down.
    </tell>
  </event>

  <event name="Read the report">
    <when after="Win a battle" wait="1" at="Saltby Vale"/>
    <goal>Find your way round the report, and then run one last turn.</goal>
    <lesson>
      <description>
        After every turn you get a **report**. It answers each order and shows every sum, so you
        never have to guess. In a real game, start with **Needs your attention**, at the top.
      </description>
      <task click="Report; Your orders">
        The **Report** is in parts. Press **Your orders**, to go to that one.
      </task>
      <task click="Report; Battle at 7,3; Next round">
        Here is each line that you sent, with what came of it and the cost of every step. When you
        have looked, go on to **Battle at 7,3**, and press **›** there to watch it round by round.
      </task>
      <task click="Report; What happened" answer="15">
        Step through as much as you like: every blow has its sum.

        The highest score wins most games, and it comes from towns, wealth and **renown**, which is
        fame for your deeds. Look under **What happened**, near the top: how much renown did
        clearing the den win you?
      </task>
    </lesson>
    <tell to="side" title="The keys are yours">
      The old reeve sends a jar of honey, and says that he has nothing more to teach you.
    </tell>
    <end winner="side" secret="true"/>
  </event>
</world>
