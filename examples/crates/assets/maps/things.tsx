<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="320" tileheight="128" tilecount="8" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="crate">
  <image width="80" height="80" source="../art/crate.png"/>
 </tile>
 <tile id="1" type="strongbox">
  <image width="80" height="80" source="../art/strongbox.png"/>
 </tile>
 <tile id="2" type="keg">
  <image width="64" height="80" source="../art/keg.png"/>
 </tile>
 <tile id="3" type="plank">
  <image width="320" height="32" source="../art/plank.png"/>
 </tile>
 <tile id="4" type="plank">
  <image width="110" height="32" source="../art/slat.png"/>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="320" height="32" source="../art/girder.png"/>
 </tile>
 <tile id="6" type="ball">
  <image width="128" height="128" source="../art/ball.png"/>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="128" height="128"><ellipse/></object>
  </objectgroup>
 </tile>
 <tile id="7" type="wheel">
  <image width="96" height="96" source="../art/wheel.png"/>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="96" height="96"><ellipse/></object>
  </objectgroup>
 </tile>
</tileset>
