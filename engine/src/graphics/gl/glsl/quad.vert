// One instance of `Quad`. TINT, SHAPES, GENERAL and EFFECT say what the batch needs.
layout(location = 0) in vec2 origin;
layout(location = 1) in vec4 color;
layout(location = 2) in uint mode;
layout(location = 3) in vec4 sides;
layout(location = 4) in vec4 data;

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
#endif

void main() {
    int vertex = gl_VertexID & 3;
    vec2 corner = vec2((vertex ^ (vertex >> 1)) & 1, vertex >> 1);
    vec2 position = origin + corner.x * sides.xy + corner.y * sides.zw;
#ifdef SHAPES
    if ((mode & CUT) != 0u) {
        vec2 to = floor(sides.yz / CUT_RANGE);
        position = clamp(origin + corner * sides.xw, sides.yz - to * CUT_RANGE, to);
        corner = (position - origin) / sides.xw;
    }
#endif
    engine_point = mix(data.xy, data.zw, corner);
#ifdef TINT
    engine_tint = color;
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
        float across = ramp ? 1.5 - mix(data.z, data.w, corner.y) : (corner.y * 2.0 - 1.0) * (data.z + FEATHER);
        engine_point = vec2(across, 0.0);
        engine_bounds = vec4(ramp ? 1.0 : data.z, 1e6, 0.0, FILLED);
    }
#endif
#ifdef GENERAL
    engine_kind = vec4((mode & TEXTURED) == 0u, (mode & NEAREST) != 0u, corner);
#endif
#ifdef EFFECT
    engine_source = data;
#endif
    gl_Position = vec4(position * engine_projection.xy + engine_projection.zw, 0.0, 1.0);
}
