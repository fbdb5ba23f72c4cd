uniform float threshold;

// Each of the four reads averages four texels, so that a thin line does not flicker at a quarter of the size.
vec4 effect(vec2 uv, vec4 tint) {
    vec2 texel = 1.0 / source_size;
    vec2 other = vec2(texel.x, -texel.y);
    vec3 sum = vec3(0.0);
    sum += max(source(uv + texel).rgb - threshold, 0.0) + max(source(uv - texel).rgb - threshold, 0.0);
    sum += max(source(uv + other).rgb - threshold, 0.0) + max(source(uv - other).rgb - threshold, 0.0);
    return vec4(sum / 4.0, 1.0);
}
