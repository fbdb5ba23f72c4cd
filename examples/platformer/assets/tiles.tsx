<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="11" columns="11">
 <image source="tiles.png" width="176" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="platform"/>
 <tile id="5" type="spikes"/>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="600"/>
   <frame tileid="7" duration="600"/>
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="450"/>
   <frame tileid="10" duration="450"/>
  </animation>
 </tile>
</tileset>
