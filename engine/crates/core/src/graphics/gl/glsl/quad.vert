// One corner of the quad that `read_quad` gives. The defines say what the batch needs.
// No output is `flat`: for that, a browser rewrites the indices on Metal, and adds a geometry shader on Direct3D.
uniform vec4 engine_projection;

#ifdef TINT
AT(0) out vec4 engine_tint;
#endif
// A texture coordinate, or a point of a shape in pixels from its middle.
AT(1) out vec2 engine_point;
#ifdef SHAPES
// A shape's box, or the texture coordinates that may be read.
AT(2) out vec4 engine_bounds;
#endif
#ifdef GENERAL
// Whether it is a shape, whether to read the nearest texel, and the corner.
AT(3) out vec4 engine_kind;
#endif
#ifdef EFFECT
AT(4) out vec4 engine_source;
AT(5) out vec4 engine_values;
#endif
#ifdef MIXED
// By slot, what `engine_texels` is for one texture.
uniform vec3 engine_sizes[16];
// The size of its texture, and half more than its slot.
AT(4) out vec3 engine_slot;
// How far it is inside each edge of its clip.
AT(5) out vec4 engine_inside;
#endif
#ifdef GRADIENTS
// The point in the gradient, and the places of two stops. The second is negative if it is radial.
AT(6) out vec4 engine_band;
AT(8) out vec4 engine_far_tint;

vec4 corner_color(float color, float opacities, uint shift) {
    return vec4(uvec4(uvec3(uint(color)) >> uvec3(16, 8, 0), uint(opacities) >> shift) & 255u) / 255.0;
}
#endif
#ifdef EXTRAS
// What is added for each unit of opacity, and how much of its own colour is left.
AT(7) out vec4 engine_flash;
#endif

void main() {
    Quad quad = read_quad();
    uint mode = quad.mode;
    vec4 sides = quad.sides, data = quad.data;
    int vertex = gl_VertexID & 3;
    vec2 corner = vec2((vertex ^ (vertex >> 1)) & 1, vertex >> 1);
    vec2 position = quad.origin + corner.x * sides.xy + corner.y * sides.zw;
#ifdef CLIPS
    vec4 clip = read_clip(mode >> CLIP_SHIFT);
    // An upright quad ends at its clip, so that no time goes to pixels that are thrown away.
    if (sides.yz == vec2(0.0) && sides.x * sides.w != 0.0 && (mode & (RAMP | STRIP | TRIANGLE | WARPED)) == 0u) {
        vec2 inside = clamp(position, clip.xy, clip.zw);
        corner += (inside - position) / sides.xw;
        position = inside;
    }
#endif
#ifdef TRIANGLES
    if ((mode & TRIANGLE) != 0u) {
        // The far corner falls on its neighbour. From here on, the quad is a part of the whole texture.
        if (vertex == 2) position = quad.origin + sides.xy;
        vec4 high = floor(data / 256.0), low = data - high * 256.0;
        corner = (vertex == 0 ? high.xy : vertex == 3 ? low.xz * 256.0 + low.yw : high.zw) / 65535.0;
        data = vec4(0.0, 0.0, 1.0, 1.0);
    }
#endif
    float depth = 1.0;
#ifdef WARPS
    if ((mode & WARPED) != 0u) {
        if (vertex == 2) position = data.xy;
        if ((mode & TEXTURED) != 0u) data = in_values;
        quad.color = mix(quad.color, in_flash, corner.x);
        depth = vertex == 0 ? 1.0 : vertex == 1 ? in_brightness.x : vertex == 2 ? in_brightness.y : in_brightness.z;
    }
#endif
    engine_point = mix(data.xy, data.zw, corner);
#ifdef TINT
    engine_tint = vec4(quad.color.rgb, (mode & ADDED) != 0u ? 0.0 : quad.color.a);
#endif
#ifdef EXTRAS
    bool has_extra = (mode & (EXTRA | GRADIENT | WARPED)) == EXTRA;
    engine_flash = has_extra ? vec4(in_flash.rgb * in_flash.a, 1.0 - in_flash.a) : vec4(0.0, 0.0, 0.0, 1.0);
    engine_tint.rgb *= has_extra ? in_brightness : vec3(1.0);
#ifdef EFFECT
    engine_values = has_extra ? in_values : vec4(0.0);
#else
    engine_tint.rgb *= engine_flash.a;
    engine_flash.rgb *= quad.color.a;
#endif
#endif
#ifdef SHAPES
    engine_bounds = vec4(-1e4, -1e4, 1e4, 1e4);
    if ((mode & CLAMPED) != 0u) {
        engine_bounds = vec4(min(data.xy, data.zw), max(data.xy, data.zw));
    } else if ((mode & BOX) != 0u) {
        engine_point = (corner * 2.0 - 1.0) * (data.xy + FEATHER);
        engine_bounds = data;
    } else if ((mode & (RAMP | STRIP)) != 0u) {
        if (vertex == 2) position = data.xy;
        // Both are a slice across an endless box, so one formula gives the coverage of every shape.
        bool ramp = (mode & RAMP) != 0u;
        float part = mix(data.z, data.w, ramp ? corner.y : corner.x);
        float across = ramp ? 1.5 - part : (corner.y * 2.0 - 1.0) * (part + FEATHER);
        engine_point = vec2(across, 0.0);
        engine_bounds = vec4(ramp ? 1.0 : part, 1e6, 0.0, FILLED);
    }
#endif
#ifdef GRADIENTS
    engine_band = vec4(0.0, 0.0, 0.0, 1.0);
    engine_far_tint = vec4(0.0);
    if ((mode & GRADIENT) != 0u) {
        engine_far_tint = vec4(in_flash.rgb, (mode & ADDED) != 0u ? 0.0 : in_flash.a);
        if ((mode & CORNERS) != 0u) {
            vec2 at = engine_point / data.xy * 0.5 + 0.5, opacities = in_brightness.xy;
            engine_band.x = at.x;
            engine_tint *= mix(corner_color(in_values.x, opacities.x, 8u), corner_color(in_values.w, opacities.y, 0u), at.y);
            engine_far_tint *= mix(corner_color(in_values.y, opacities.x, 0u), corner_color(in_values.z, opacities.y, 8u), at.y);
        } else {
            engine_band.xy = mat2(in_values.xy, in_values.zw) * (position - quad.origin) + in_brightness.xy;
            engine_band.zw = vec2(uvec2(uint(in_brightness.z)) >> uvec2(12, 0) & 4095u) / STOP_STEPS;
            if ((mode & RADIAL) != 0u) engine_band.w = -engine_band.w;
        }
    }
#endif
#ifdef GENERAL
    engine_kind = vec4((mode & TEXTURED) == 0u, (mode & NEAREST) != 0u, corner);
#endif
#ifdef EFFECT
    engine_source = data;
#endif
#ifdef MIXED
    int slot = int(mode >> SLOT_SHIFT) & 15;
    engine_slot = vec3(engine_sizes[slot].xy, float(slot) + 0.5);
    engine_kind.y *= engine_sizes[slot].z;
    engine_inside = vec4(1.0);
#endif
#ifdef CLIPS
    engine_inside = vec4(position - clip.xy, clip.zw - position) * depth;
#endif
    gl_Position = vec4(position * engine_projection.xy + engine_projection.zw, 0.0, 1.0) * depth;
}
