// Reads a quad that has been placed already.
layout(location = 0) in vec2 in_origin;
layout(location = 1) in vec4 in_color;
layout(location = 2) in uint in_mode;
layout(location = 3) in vec4 in_sides;
layout(location = 4) in vec4 in_data;
#ifdef EXTRAS
layout(location = 5) in vec4 in_flash;
layout(location = 6) in vec3 in_brightness;
layout(location = 7) in vec4 in_values;
#endif

#ifdef MIXED
#define CLIPS
uniform uvec4 engine_table[MAX_CLIPS / 2];

vec4 read_clip(uint number) {
    uvec4 pair = engine_table[int(number >> 1)];
    uvec2 corners = (number & 1u) == 0u ? pair.xy : pair.zw;
    return vec4((corners.xxyy >> uvec4(0, 16, 0, 16)) & 0xffffu);
}
#endif

Quad read_quad() {
    return Quad(in_origin, in_color, in_mode, in_sides, in_data);
}
