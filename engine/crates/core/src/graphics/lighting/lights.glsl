#ifdef VERTEX
in vec2 position;
in vec2 offset;
in vec4 color_and_row;
in vec4 cone;
in vec2 softness_and_height;
out vec2 from_light;
flat out vec4 light;
flat out vec4 beam;
flat out vec2 lamp;

void main() {
    from_light = offset;
    light = color_and_row;
    beam = cone;
    lamp = softness_and_height;
    gl_Position = vec4(position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform highp sampler2D shadows;
uniform sampler2D normals;
uniform bool has_normals;
in vec2 from_light;
flat in vec4 light;
flat in vec4 beam;
flat in vec2 lamp;
out vec4 color;

const float PER_RADIAN = float(DIRECTIONS) / 6.2831853;
const int TAPS = 12;

// Straight on, and the least nearby. Each is two bytes, the low one first.
vec2 reach(float direction) {
    vec4 bytes = texelFetch(shadows, ivec2(int(direction) & (DIRECTIONS - 1), max(int(light.a), 0)), 0);
    return (bytes.rb + bytes.ga * 256.0) / 257.0;
}

// The share of the lamp that can be seen. A shadow gets softer the further it falls behind what casts it.
float visibility(float away, bool is_needed) {
    float direction = atan(from_light.y, from_light.x + 1e-9) * PER_RADIAN + float(DIRECTIONS);
    float blocker = max(reach(direction).y, 1e-4);
    // A software driver can skip a loop, but not a branch.
    int taps = is_needed && away > blocker ? TAPS : 0;
    float spread = min(lamp.x * (1.0 / blocker - 1.0 / away), WIDEST_PENUMBRA) * PER_RADIAN + 1.0;
    float seen = 0.0;
    for (int tap = 0; tap < taps; tap++) {
        seen += step(away, reach(direction + spread * ((float(tap) + 0.5) * 2.0 / float(TAPS) - 1.0)).x);
    }
    return taps == 0 ? 1.0 : seen / float(TAPS);
}

void main() {
    float away = length(from_light);
    float strength = smoothstep(0.0, 1.0, 1.0 - away);
    strength *= smoothstep(beam.z, beam.w, dot(from_light, beam.xy) / max(away, 1e-6));
    strength *= visibility(away, light.a >= 0.0 && strength > 0.0);
    if (has_normals) {
        vec4 drawn = texelFetch(normals, ivec2(gl_FragCoord.xy), 0);
        vec2 tilt = (drawn.xy - drawn.a * 128.0 / 255.0) * vec2(2.0, -2.0);
        vec3 normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
        // Relative to flat ground, which is lit as if there were no normal map.
        strength *= clamp(dot(normal, vec3(-from_light, lamp.y)) / lamp.y, 0.0, 2.0);
    }
    color = vec4(light.rgb * strength, 0.0);
}
#endif
