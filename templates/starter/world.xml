<?xml version="1.0" encoding="utf-8"?>
<!-- A small world for two players, to draw over. Its east half mirrors its west. -->
<world name="The Ford">
  <description>
    Two houses face each other across one river, and there is one place to cross it. Once its troll is
    gone, whoever has a force at the Ford at the end of three turns in a row has the valley.
  </description>

  <map>
    <row>~~mmhh...hhmm~~</row>
    <row>~mhhf.....fhhm~</row>
    <row>~hfff.....fffh~</row>
    <row>~.ff..s.s..ff.~</row>
    <row>~.............~</row>
    <row>~...h.....h...~</row>
    <row>~..ff.....ff..~</row>
    <row>~~.ffs...sff.~~</row>
    <row>~~~..ss.ss..~~~</row>
    <row>~~~~~~~~~~~~~~~</row>
    <province x="8" y="1" river="true"/> <province x="8" y="2" river="true"/>
    <province x="8" y="3" river="true"/> <province x="8" y="4" river="true"/>
    <province x="8" y="5" river="true" road="true"/> <province x="8" y="6" river="true"/>
    <province x="8" y="7" river="true"/> <province x="8" y="8" river="true"/>
    <province x="8" y="9" river="true"/>
    <province x="6" y="5" road="true"/> <province x="7" y="5" road="true"/>
    <province x="9" y="5" road="true"/> <province x="10" y="5" road="true"/>
    <place name="The Ford" x="8" y="5" known="true">
      <description>Knee deep in summer, with a troll under the bank.</description>
    </place>
  </map>

  <player id="1" name="Westmark"/>
  <player id="2" name="Eastmark"/>

  <force id="1001" kind="location" owner="1" name="Westhold" x="3" y="5">
    <population race="human" count="400"/>
    <item kind="crowns" count="500"/> <item kind="food" count="1000"/>
    <item kind="spear" count="40"/>
  </force>
  <force id="1002" kind="legion" owner="1" name="West Watch" x="3" y="5">
    <character id="1003" name="Aldith" race="human" slot="9" weapon="sword"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
    <item kind="food" count="90"/>
  </force>
  <force id="1004" kind="location" owner="2" name="Easthold" x="13" y="5">
    <population race="human" count="400"/>
    <item kind="crowns" count="500"/> <item kind="food" count="1000"/>
    <item kind="spear" count="40"/>
  </force>
  <force id="1005" kind="legion" owner="2" name="East Watch" x="13" y="5">
    <character id="1006" name="Bertram" race="human" slot="9" weapon="sword"/>
    <slot number="1"><soldiers race="human" count="30" weapon="spear"/></slot>
    <item kind="food" count="90"/>
  </force>
  <force id="1007" kind="location" name="Rivermouth" x="8" y="9">
    <population race="human" count="150"/>
  </force>
  <force id="1008" kind="legion" name="The Troll's Bank" x="8" y="5">
    <lair renown="5"/>
    <slot number="1"><soldiers race="troll" count="1"/></slot>
    <item kind="crowns" count="200"/>
  </force>

  <event name="The troll falls">
    <when falls="1008"/>
    <tell to="everyone" title="The Ford is open">{force} has driven the troll from the Ford.</tell>
  </event>
  <event name="The Ford is held">
    <when after="The troll falls" at="The Ford" turns="3"/>
    <tell to="everyone" title="The valley has a master">{player} now takes the toll.</tell>
    <end winner="side"/>
  </event>
</world>
