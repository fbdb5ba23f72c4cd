uniform vec2 direction;
uniform float gain;

// A binomial kernel of nine texels in five reads: the filter blends each pair.
vec4 effect(vec2 uv, vec4 tint) {
    vec2 texel = direction / source_size;
    vec3 sum = source(uv).rgb * (70.0 / 256.0);
    sum += (source(uv + texel * 1.333).rgb + source(uv - texel * 1.333).rgb) * (84.0 / 256.0);
    sum += (source(uv + texel * 3.111).rgb + source(uv - texel * 3.111).rgb) * (9.0 / 256.0);
    return vec4(sum * gain, 1.0);
}
