// `engine_values` holds a direction, a radius in pixels, and the number of a filter.
vec2 middle, lowest, highest, texel;

vec4 read(vec2 offset) {
    return textureLod(engine_texture, clamp(middle + offset * texel, lowest, highest), 0.0);
}

vec4 blur(float radius, vec2 direction) {
    vec4 sum = read(vec2(0.0));
    float total = 1.0;
    // One filtered read gives two pixels.
    for (float near = 1.0; near < radius * 3.0 + 0.5; near += 2.0) {
        vec2 pair = vec2(near, near + 1.0), weights = exp(-0.5 * pair * pair / (radius * radius));
        float weight = weights.x + weights.y, between = near + weights.y / weight;
        sum += (read(direction * between) + read(-direction * between)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}

// The highest opacity in a disc. Whole pixels are read, so that the edge stays sharp.
float highest_in_disc(float radius) {
    float opacity = 0.0, reach = ceil(radius - 0.01);
    for (float y = -reach; y <= reach; y += 1.0) {
        for (float x = -reach; x <= reach; x += 1.0) {
            opacity = max(opacity, read(vec2(x, y)).a * min(radius + 1.0 - length(vec2(x, y)), 1.0));
        }
    }
    return opacity;
}

// The highest opacity here, or on a circle around.
float highest_on_circle(float radius) {
    float opacity = read(vec2(0.0)).a, count = 4.0 * ceil(3.0 * sqrt(radius) - 0.01);
    for (float turn = 0.0; turn < count; turn += 1.0) {
        float angle = turn / count * 6.2831853;
        opacity = max(opacity, read(vec2(cos(angle), sin(angle)) * radius).a);
    }
    return opacity;
}

vec4 effect(vec2 uv, vec4 tint) {
    texel = 1.0 / engine_texels.xy;
    middle = mix(engine_source.xw, engine_source.zy, uv);
    lowest = engine_source.xw + texel * 0.5;
    highest = engine_source.zy - texel * 0.5;
    if (engine_values.w < 0.5) return blur(engine_values.z, round(engine_values.xy));
    if (engine_values.w < 1.5) return vec4(highest_in_disc(engine_values.z));
    return vec4(highest_on_circle(engine_values.z));
}
