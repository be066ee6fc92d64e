<?xml version="1.0" encoding="utf-8"?>
<!-- The sample game: two lands, an isthmus between them, and three factions that want it. -->
<world format="1" name="Avalon" seed="1066">
  <map>
    <!-- ~ sea  . plains  f forest  h hills  m mountains  d desert  s swamp  t tundra -->
    <row>~~~~~~~~~~~~~~~~~~~~~~~~</row>
    <row>~~ttmmt~~~~~~~~~ttmmtt~~</row>
    <row>~tfhmmhf~~~~~~~fhhmmhf~~</row>
    <row>~ffhh.ff.~~~~~.ff.hhff.~</row>
    <row>~f.....f..~~~..f...f...~</row>
    <row>~..~~.......h......~~..~</row>
    <row>~..~~..s..~~~..d...~~.f~</row>
    <row>~f.....ss~~~~~ddd.....f~</row>
    <row>~ff..h..~~~~~~~ddd.hh.~~</row>
    <row>~~f.hh.~~~~~~~~~dd.hm.~~</row>
    <row>~~~...~~~~~.f~~~~d...~~~</row>
    <row>~~~~~~~~~~~h.~~~~~~~~~~~</row>
    <row>~~~~~~~~~~~~~~~~~~~~~~~~</row>
    <!-- The Salt Road, from Deepdelve and Saltmarch over the isthmus to Ashkeep -->
    <province x="5" y="3" road="true"/>
    <province x="6" y="4" road="true"/>
    <province x="7" y="5" road="true"/>
    <province x="8" y="9" road="true"/>
    <province x="7" y="8" road="true"/>
    <province x="7" y="7" road="true" river="true"/>
    <province x="8" y="6" road="true"/>
    <province x="9" y="6" road="true"/>
    <province x="10" y="6" road="true"/>
    <province x="11" y="6" road="true"/>
    <province x="12" y="6" road="true"/>
    <province x="13" y="6" road="true"/>
    <province x="14" y="6" road="true"/>
    <province x="15" y="6" road="true"/>
    <province x="16" y="6" road="true"/>
    <province x="17" y="6" road="true"/>
    <province x="18" y="5" road="true"/>
    <!-- The rivers that drain the two lakes -->
    <province x="6" y="7" river="true"/>
    <province x="8" y="7" river="true"/>
    <province x="9" y="8" river="true"/>
    <province x="19" y="8" river="true"/>
    <province x="19" y="9" river="true"/>
    <province x="19" y="10" river="true"/>
    <province x="19" y="11" river="true"/>
    <!-- The Thornwall, which never lapses -->
    <province x="20" y="5" barrier="true"/>
  </map>

  <faction id="1" name="The Tidewater League"/>
  <faction id="2" name="The Ember Throne"/>
  <faction id="3" name="The Sky Concord"/>
  <player id="1" name="Saltmarch" faction="1" email="saltmarch@example.org"/>
  <player id="2" name="Eldergrove" faction="1" email="eldergrove@example.org"/>
  <player id="3" name="Deepdelve" faction="1" email="deepdelve@example.org"/>
  <player id="4" name="Ashkeep" faction="2" email="ashkeep@example.org"/>
  <player id="5" name="Дюнград" faction="2" email="dunes@example.org"/>
  <player id="6" name="Αετοφωλιά" faction="3" email="eyrie@example.org"/>
  <player id="7" name="Thistledown" faction="3" email="thistledown@example.org"/>

  <!-- Saltmarch: sailors -->
  <force id="2001" kind="location" owner="1" name="Saltmarch" x="8" y="9">
    <character id="11" name="Isolde" race="human" level="4" weapon="sword" armour="mail">
      <skill name="ranger" level="10"/>
      <skill name="magic" level="25"/>
      <spell number="225" memorised="true"/>
      <spell number="171" memorised="true"/>
    </character>
    <character id="12" name="Pike the Younger" race="human" level="2" weapon="spear"/>
    <slot number="1"><soldiers race="human" count="120" weapon="spear" armour="leather"/></slot>
    <slot number="2"><soldiers race="human" count="60" weapon="bow"/></slot>
    <population race="human" count="900"/>
    <item kind="crowns" count="1200"/>
    <item kind="food" count="3000"/>
    <item kind="iron" count="200"/>
    <item kind="lumber" count="400"/>
    <item kind="galley" count="1"/>
    <item kind="skiff" count="1"/>
    <item kind="horse" count="4"/>
  </force>
  <force id="1001" kind="fleet" owner="1" name="Grey Gull" x="8" y="9">
    <character id="13" name="Captain Maren" race="human" level="5" slot="9" weapon="sword" armour="mail">
      <skill name="sword" level="12"/>
      <special name="cleave"/>
    </character>
    <slot number="1"><item kind="galley" count="1"/></slot>
  </force>
  <force id="1002" kind="fleet" owner="1" name="Patient Margery" x="8" y="9">
    <slot number="1"><item kind="merchantman" count="1"/></slot>
  </force>
  <force id="1003" kind="legion" owner="1" name="The Reeve's Riders" x="7" y="8">
    <character id="14" name="Reeve Aldous" race="human" level="3" slot="9" weapon="sword" mount="horse"/>
    <slot number="1">
      <soldiers race="human" count="30" weapon="spear" armour="leather" mount="horse"/>
    </slot>
    <item kind="food" count="300"/>
  </force>

  <!-- Eldergrove: archers and mages -->
  <force id="2002" kind="location" owner="2" name="Eldergrove" x="8" y="4">
    <character id="21" name="Sylvaine" race="elf" level="6">
      <skill name="magic" level="60"/>
      <spell number="26" memorised="true"/>
      <spell number="226" memorised="true"/>
      <spell number="227"/>
      <spell number="228"/>
      <spell number="171" memorised="true"/>
      <spell number="174"/>
      <spell number="175" memorised="true"/>
    </character>
    <character id="22" name="Wren" race="elf" level="2">
      <skill name="thief" level="10"/>
    </character>
    <slot number="1"><soldiers race="elf" count="40" weapon="bow"/></slot>
    <population race="elf" count="500"/>
    <item kind="crowns" count="800"/>
    <item kind="food" count="1500"/>
    <item kind="bow" count="40"/>
    <item kind="pegasus" count="2"/>
    <item kind="horse" count="1"/>
  </force>
  <force id="1004" kind="legion" owner="2" name="Greenwardens" x="8" y="5">
    <character id="23" name="Thandor" race="elf" level="5" slot="9" weapon="bow" armour="leather">
      <skill name="ranger" level="10"/>
      <skill name="bow" level="12"/>
      <special name="true-shot"/>
    </character>
    <character id="24" name="Moonhoof" race="unicorn" level="3"/>
    <slot number="1"><soldiers race="elf" count="50" weapon="spear" armour="leather"/></slot>
    <slot number="6"><soldiers race="elf" count="60" weapon="bow"/></slot>
    <item kind="food" count="400"/>
  </force>

  <!-- Deepdelve: smiths with heavy wagons -->
  <force id="2003" kind="location" owner="3" name="Deepdelve" x="5" y="3">
    <character id="31" name="Old Borri" race="dwarf" level="2"/>
    <slot number="1"><soldiers race="dwarf" count="40" weapon="sword" armour="mail"/></slot>
    <population race="dwarf" count="600"/>
    <item kind="crowns" count="2000"/>
    <item kind="food" count="800"/>
    <item kind="iron" count="4000"/>
    <item kind="lumber" count="100"/>
    <item kind="wagon" count="4"/>
  </force>
  <force id="1005" kind="legion" owner="3" name="Anvil Company" x="7" y="5">
    <character id="32" name="Dagna Ironhand" race="dwarf" level="5" slot="9" weapon="sword" armour="plate" augment="keen">
      <skill name="sword" level="14"/>
      <special name="cleave"/>
    </character>
    <character id="33" name="Torvi" race="dwarf" dead="true" armour="mail"/>
    <slot number="1"><soldiers race="dwarf" count="70" weapon="sword" armour="mail"/></slot>
    <item kind="food" count="500"/>
  </force>
  <force id="1006" kind="legion" owner="3" name="Ore Train" x="5" y="3">
    <item kind="wagon" count="2"/>
  </force>

  <!-- Ashkeep: the horde -->
  <force id="2004" kind="location" owner="4" name="Ashkeep" x="18" y="5">
    <character id="41" name="Morgath" race="orc" level="5">
      <skill name="magic" level="45"/>
      <spell number="227" memorised="true"/>
      <spell number="228" memorised="true"/>
      <spell number="26" memorised="true"/>
      <spell number="171" memorised="true"/>
    </character>
    <slot number="1"><soldiers race="orc" count="80" weapon="spear"/></slot>
    <population race="orc" count="1100"/>
    <item kind="crowns" count="600"/>
    <item kind="food" count="2500"/>
    <item kind="spear" count="60"/>
    <item kind="leather" count="60"/>
  </force>
  <force id="1007" kind="legion" owner="4" name="Rød Garde" x="18" y="5">
    <character id="42" name="Uzga Redmaw" race="orc" level="5" slot="9" weapon="sword" armour="mail">
      <skill name="sword" level="10"/>
      <special name="cleave"/>
    </character>
    <slot number="1"><soldiers race="orc" count="110" weapon="sword" armour="leather"/></slot>
    <slot number="2"><soldiers race="hellhound" count="20"/></slot>
  </force>
  <force id="1008" kind="legion" owner="4" name="Tusk &amp; Thunder" x="17" y="6">
    <character id="43" name="Grukk" race="troll" level="3" mount="wardrake"/>
    <slot number="1"><soldiers race="troll" count="4" mount="warmammoth"/></slot>
  </force>

  <!-- Дюнград: corsairs and sand dogs -->
  <force id="2005" kind="location" owner="5" name="Дюнград" x="15" y="8">
    <slot number="1"><soldiers race="human" count="50" weapon="bow"/></slot>
    <population race="human" count="700"/>
    <item kind="crowns" count="900"/>
    <item kind="food" count="1200"/>
    <item kind="skiff" count="2"/>
  </force>
  <force id="1009" kind="fleet" owner="5" name="Чёрная чайка" x="15" y="8">
    <character id="51" name="Ярослава" race="human" level="4" slot="9" weapon="sword" armour="leather"/>
    <slot number="1">
      <soldiers race="human" count="90" weapon="sword" armour="leather"/>
      <item kind="galley" count="1"/>
    </slot>
    <slot number="2"><soldiers race="human" count="20" weapon="bow"/></slot>
  </force>
  <force id="1015" kind="fleet" owner="5" name="Sandpiper" x="15" y="8">
    <slot number="1"><item kind="skiff" count="1"/></slot>
  </force>
  <force id="1010" kind="legion" owner="5" name="Dune Pack" x="16" y="7">
    <character id="52" name="Шакал" race="sand-dog" level="3" slot="9">
      <special name="maul"/>
    </character>
    <slot number="1"><soldiers race="sand-dog" count="40"/></slot>
  </force>

  <!-- Αετοφωλιά: winged folk and their castle -->
  <force id="2006" kind="location" owner="6" name="Αετοφωλιά" x="21" y="10">
    <population race="dak" count="400"/>
    <item kind="crowns" count="700"/>
    <item kind="food" count="2000"/>
  </force>
  <force id="1011" kind="cloud-castle" owner="6" name="Νεφέλη" x="21" y="10">
    <character id="61" name="Ίκαρος" race="dak" level="4" slot="9" weapon="spear"/>
    <slot number="1"><soldiers race="dak" count="60" weapon="bow"/></slot>
  </force>
  <force id="1012" kind="legion" owner="6" name="Stormwings" x="19" y="11">
    <character id="62" name="Ζέφυρος" race="dak" level="3" slot="9" weapon="spear"/>
    <character id="63" name="Kestrel" race="dak"/>
    <slot number="1"><soldiers race="dak" count="40" weapon="spear"/></slot>
  </force>

  <!-- Thistledown: fairies, and a wizard who goes where he is not asked -->
  <force id="2007" kind="location" owner="7" name="Thistledown" x="22" y="4">
    <character id="71" name="Puckle" race="human" level="6">
      <skill name="magic" level="55"/>
      <spell number="26" memorised="true"/>
      <spell number="225"/>
    </character>
    <population race="fairy" count="800"/>
    <item kind="crowns" count="500"/>
    <item kind="food" count="600"/>
    <item kind="wagon" count="1"/>
  </force>
  <force id="1013" kind="legion" owner="7" name="The Tin Thimbles" x="22" y="4">
    <slot number="1"><soldiers race="fairy" count="20" weapon="sword" armour="plate"/></slot>
  </force>
  <force id="1014" kind="legion" owner="7" name="The Queen's Progress" x="22" y="5">
    <character id="72" name="Queen Mab" race="fairy" level="5" slot="9" mount="sky-chariot"/>
    <slot number="1"><soldiers race="human" count="40" weapon="spear" armour="leather"/></slot>
    <item kind="food" count="1000"/>
  </force>

  <!-- Towns that no one plays -->
  <force id="2008" kind="location" name="Tollgate" x="12" y="6">
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
    <population race="human" count="300"/>
    <item kind="crowns" count="400"/>
  </force>
  <force id="2009" kind="location" name="Gull Rock" x="12" y="11">
    <population race="human" count="80"/>
  </force>
</world>
