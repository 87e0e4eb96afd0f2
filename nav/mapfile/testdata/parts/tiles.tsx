<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2" type="Water"/>
 <tile id="3"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="4"><properties><property name="opaque" type="bool" value="true"/></properties></tile>
 <tile id="5" type="Bench"><properties><property name="seats" type="int" value="2"/></properties></tile>
 <tile id="6"><objectgroup><object id="1" x="2" y="2" width="12" height="12"/></objectgroup></tile>
</tileset>
