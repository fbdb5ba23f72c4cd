<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="scenery" tilewidth="80" tileheight="68" tilecount="14" columns="0">
 <tile id="0">
  <image source="scenery/tree.png" width="36" height="48"/>
  <objectgroup><object id="1" x="11" y="38" width="14" height="8"/></objectgroup>
 </tile>
 <tile id="1">
  <image source="scenery/maple.png" width="36" height="48"/>
  <objectgroup><object id="1" x="11" y="38" width="14" height="8"/></objectgroup>
 </tile>
 <tile id="2">
  <image source="scenery/bush.png" width="18" height="16"/>
  <objectgroup><object id="1" x="1" y="6" width="15" height="8"/></objectgroup>
 </tile>
 <tile id="3">
  <image source="scenery/house.png" width="68" height="68"/>
  <objectgroup><object id="1" x="4" y="36" width="60" height="30"/></objectgroup>
 </tile>
 <tile id="4">
  <image source="scenery/cottage.png" width="68" height="68"/>
  <objectgroup><object id="1" x="4" y="36" width="60" height="30"/></objectgroup>
 </tile>
 <tile id="5">
  <image source="scenery/well.png" width="24" height="32"/>
  <objectgroup><object id="1" x="2" y="18" width="20" height="12"/></objectgroup>
 </tile>
 <tile id="6">
  <image source="scenery/mine.png" width="80" height="56"/>
  <objectgroup><object id="1" x="2" y="8" width="76" height="42"/></objectgroup>
 </tile>
 <tile id="7">
  <image source="scenery/pillar.png" width="16" height="32"/>
  <objectgroup><object id="1" x="2" y="22" width="12" height="9"/></objectgroup>
 </tile>
 <tile id="8">
  <image source="scenery/fence.png" width="16" height="16"/>
  <objectgroup><object id="1" x="0" y="8" width="16" height="7"/></objectgroup>
 </tile>
 <tile id="9">
  <image source="scenery/barrel.png" width="16" height="20"/>
  <objectgroup><object id="1" x="2" y="9" width="12" height="10"/></objectgroup>
 </tile>
 <tile id="10">
  <image source="scenery/anvil.png" width="18" height="18"/>
  <objectgroup><object id="1" x="2" y="8" width="13" height="9"/></objectgroup>
 </tile>
 <tile id="11">
  <image source="scenery/stall.png" width="34" height="36"/>
  <objectgroup><object id="1" x="1" y="22" width="31" height="12"/></objectgroup>
 </tile>
 <tile id="12">
  <image source="scenery/cart.png" width="22" height="22"/>
  <objectgroup><object id="1" x="1" y="10" width="18" height="11"/></objectgroup>
 </tile>
 <tile id="13">
  <image source="scenery/throne.png" width="48" height="44"/>
  <objectgroup><object id="1" x="2" y="28" width="44" height="14"/></objectgroup>
 </tile>
</tileset>
