uniform float scanlines;

vec4 effect(vec2 uv, vec4 tint) {
    vec2 centered = uv * 2.0 - 1.0;
    vec2 bent = centered * (1.0 + 0.035 * centered.yx * centered.yx);
    vec2 inside = clamp((1.0 - abs(bent)) * source_size * 0.25, 0.0, 1.0);
    vec3 color = source(bent * 0.5 + 0.5).rgb;
    float lines = 0.92 + 0.16 * sin(uv.y * scanlines * 6.2832);
    float vignette = 1.15 - 0.25 * dot(centered, centered);
    return vec4(color * lines * vignette * inside.x * inside.y, 1.0);
}
