uniform sampler2D normal_map;
uniform bool has_normal_map;

// Which way the surface tilts on the screen, with y up. The texture's own axes show how it is turned and flipped.
vec4 effect(vec2 uv, vec4 tint) {
    vec2 across = vec2(dFdx(engine_point.x), dFdy(engine_point.x));
    vec2 up = vec2(dFdx(engine_point.y), dFdy(engine_point.y));
    vec4 texel = texture(normal_map, engine_point);
    vec2 tilt = vec2(0.0);
    if (has_normal_map && engine_kind.x < 0.5 && texel.a > 0.0) {
        vec2 own = texel.xy / texel.a - 128.0 / 255.0;
        tilt = own.x * across / max(length(across), 1e-12) + own.y * up / max(length(up), 1e-12);
    }
    return vec4(tilt + 128.0 / 255.0, 0.0, 1.0) * source(uv).a * tint.a;
}
