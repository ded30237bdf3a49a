<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="../art/tiles.png" width="256" height="64"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="4"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="5"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="9"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="10"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="11"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="12"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="14"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="15"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="16"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="17"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="18"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="19"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="20"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="21"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="22"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="23"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="24"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="25"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="26"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="27"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="28"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="29"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="30"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="31"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="32"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="33"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="34"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="49"><animation><frame tileid="49" duration="70"/><frame tileid="50" duration="70"/><frame tileid="51" duration="70"/><frame tileid="52" duration="70"/></animation></tile>
 <tile id="53"><animation><frame tileid="53" duration="150"/><frame tileid="54" duration="150"/><frame tileid="55" duration="150"/><frame tileid="56" duration="150"/></animation></tile>
</tileset>
