uniform sampler2D glow;
uniform float bloom;
uniform vec3 gain;
uniform float contrast;
uniform float saturation;
uniform bool has_lut;
uniform sampler2D lut;
uniform float vignette;

// Blended here, so that the texture's own filter does not matter. A software driver can skip a loop, but not a branch.
vec3 look_up(vec3 color) {
    int side = textureSize(lut, 0).y;
    vec3 place = color * float(side - 1);
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < (has_lut ? 8 : 0); corner++) {
        ivec3 is_far = ivec3(corner, corner >> 1, corner >> 2) & 1;
        ivec3 cell = min(ivec3(place) + is_far, side - 1);
        vec3 shares = mix(1.0 - fract(place), fract(place), vec3(is_far));
        sum += texelFetch(lut, ivec2(cell.b * side + cell.r, side - 1 - cell.g), 0).rgb * shares.r * shares.g * shares.b;
    }
    return sum;
}

vec4 effect(vec2 uv, vec4 tint) {
    vec3 color = (source(uv).rgb + texture(glow, uv).rgb * bloom * 2.0) * gain;
    color = mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation);
    color = clamp((color - 0.5) * contrast + 0.5, 0.0, 1.0);
    if (has_lut) color = look_up(color);
    return vec4(color * (1.0 - vignette * smoothstep(0.25, 0.7071, distance(uv, vec2(0.5)))), 1.0);
}
