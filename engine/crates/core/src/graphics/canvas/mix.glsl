uniform sampler2D backdrop;
uniform int mode;

vec3 hard_light(vec3 under, vec3 over) {
    return mix(2.0 * under * over, 1.0 - 2.0 * (1.0 - under) * (1.0 - over), step(0.5, over));
}

vec3 soft_light(vec3 under, vec3 over) {
    vec3 lifted = mix(((16.0 * under - 12.0) * under + 4.0) * under, sqrt(under), step(0.25, under));
    return under + (2.0 * over - 1.0) * mix(under * (1.0 - under), lifted - under, step(0.5, over));
}

vec3 dodge(vec3 under, vec3 over) {
    return min(under / max(1.0 - over, 0.0001), 1.0);
}

vec3 mixture(vec3 under, vec3 over) {
    if (mode == 0) return hard_light(over, under);
    if (mode == 1) return min(under, over);
    if (mode == 2) return max(under, over);
    if (mode == 3) return dodge(under, over);
    if (mode == 4) return 1.0 - dodge(1.0 - under, 1.0 - over);
    if (mode == 5) return hard_light(under, over);
    if (mode == 6) return soft_light(under, over);
    if (mode == 7) return abs(under - over);
    return under + over - 2.0 * under * over;
}

vec3 straight(vec4 color) {
    return clamp(color.rgb / max(color.a, 0.0001), 0.0, 1.0);
}

vec4 effect(vec2 uv, vec4 tint) {
    vec4 over = source(uv) * tint;
    vec4 under = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
    return vec4(mix(over.rgb, mixture(straight(under), straight(over)) * over.a, under.a), over.a);
}
