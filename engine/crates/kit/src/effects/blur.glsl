uniform vec2 spacing;

vec4 effect(vec2 uv, vec4 tint) {
    vec4 sum = vec4(0.0);
    for (int tap = -6; tap <= 6; tap++) {
        sum += vec4(source(uv + spacing * float(tap)).rgb, 1.0) * exp(float(-tap * tap) / 16.0);
    }
    return sum / sum.a;
}
