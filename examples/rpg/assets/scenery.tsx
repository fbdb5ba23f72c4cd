<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="scenery" tilewidth="80" tileheight="68" tilecount="6" columns="0">
 <tile id="0">
  <image source="scenery/tree.png" width="36" height="48"/>
  <objectgroup><object id="1" x="12" y="38" width="12" height="8"/></objectgroup>
 </tile>
 <tile id="1">
  <image source="scenery/bush.png" width="18" height="16"/>
  <objectgroup><object id="1" x="1" y="6" width="16" height="8"/></objectgroup>
 </tile>
 <tile id="2">
  <image source="scenery/house.png" width="68" height="68"/>
  <objectgroup><object id="1" x="4" y="34" width="60" height="32"/></objectgroup>
 </tile>
 <tile id="3">
  <image source="scenery/well.png" width="24" height="32"/>
  <objectgroup><object id="1" x="2" y="18" width="20" height="12"/></objectgroup>
 </tile>
 <tile id="4">
  <image source="scenery/mine.png" width="80" height="56"/>
  <objectgroup><object id="1" x="2" y="2" width="76" height="48"/></objectgroup>
 </tile>
 <tile id="5">
  <image source="scenery/pillar.png" width="16" height="32"/>
  <objectgroup><object id="1" x="2" y="22" width="12" height="9"/></objectgroup>
 </tile>
</tileset>
