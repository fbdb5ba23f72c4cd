uniform float threshold;

// Four filtered reads cover the sixteen texels that become one, so that thin lines do not flicker.
vec4 effect(vec2 uv, vec4 tint) {
    vec3 excess = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec3 color = source(uv + (vec2(corner & 1, corner >> 1) * 2.0 - 1.0) / source_size).rgb;
        float brightness = max(color.r, max(color.g, color.b));
        excess += color * max(brightness - threshold, 0.0) / max(brightness, 1e-4);
    }
    return vec4(excess / 4.0, 1.0);
}
