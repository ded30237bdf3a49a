<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="40" tileheight="40" tilecount="32" columns="8">
 <image source="../art/ground.png" width="320" height="160"/>
 <tile id="16">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,40 40,0 40,40"/></object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 40,40 0,40"/></object>
  </objectgroup>
 </tile>
 <tile id="18">
  <properties>
   <property name="friction" type="float" value="0.0"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="bounce" type="float" value="0.9"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="40" height="10"/>
  </objectgroup>
 </tile>
 <tile id="21">
  <properties>
   <property name="friction" type="float" value="0.0"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,40 40,0 40,40"/></object>
  </objectgroup>
 </tile>
 <tile id="22">
  <properties>
   <property name="friction" type="float" value="0.0"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 40,40 0,40"/></object>
  </objectgroup>
 </tile>
</tileset>
