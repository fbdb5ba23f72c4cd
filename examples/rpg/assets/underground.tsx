<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="underground" tilewidth="16" tileheight="16" tilecount="80" columns="8">
 <properties><property name="normal_map" type="file" value="tiles-normals.png"/></properties>
 <image source="tiles.png" width="128" height="160"/>
</tileset>
