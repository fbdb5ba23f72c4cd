// `engine_values` holds a direction, a radius in pixels, and the number of a filter.
vec2 middle, lowest, highest, stride;

vec4 beside(float pixels) {
    return textureLod(engine_texture, clamp(middle + stride * pixels, lowest, highest), 0.0);
}

vec4 blur(float radius) {
    vec4 sum = beside(0.0);
    float total = 1.0;
    // One filtered read gives two pixels.
    for (float near = 1.0; near < radius * 3.0 + 0.5; near += 2.0) {
        vec2 pair = vec2(near, near + 1.0), weights = exp(-0.5 * pair * pair / (radius * radius));
        float weight = weights.x + weights.y, between = near + weights.y / weight;
        sum += (beside(between) + beside(-between)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}

// Of the pixels in reach in this row: how far the one that reaches furthest is, the highest opacity, and its own.
vec4 find_nearest(float radius) {
    vec4 found = vec4(1.0, 0.0, 0.0, 1.0);
    float least = 1e4, reach = ceil(radius - 0.01);
    for (float pixels = -reach; pixels <= reach; pixels += 1.0) found.g = max(found.g, beside(pixels).a);
    for (float pixels = 0.0; pixels <= reach && found.g > 0.002; pixels += 1.0) {
        float opacity = max(beside(pixels).a, beside(-pixels).a);
        // About how much further off it puts the edge, for a pixel that is `radius` away.
        float cost = pixels * pixels / (2.0 * reach) - opacity / found.g;
        if (opacity > 0.002 && cost < least) {
            least = cost;
            found.rb = vec2(pixels / 255.0, opacity);
        }
    }
    return found;
}

vec4 widen(float radius) {
    float nearest = 1e4, opacity = 0.0, reach = ceil(radius - 0.01);
    for (float pixels = -reach; pixels <= reach; pixels += 1.0) opacity = max(opacity, beside(pixels).g);
    for (float pixels = -reach; pixels <= reach; pixels += 1.0) {
        vec4 row = beside(pixels);
        // The edge lies further off in a pixel that is only partly covered.
        nearest = min(nearest, length(vec2(round(row.r * 255.0), pixels)) + 1.0 - row.b / max(opacity, 0.002));
    }
    return vec4(opacity * clamp(radius + 1.0 - nearest, 0.0, 1.0));
}

vec4 effect(vec2 uv, vec4 tint) {
    vec2 texel = 1.0 / engine_texels.xy;
    middle = mix(engine_source.xw, engine_source.zy, uv);
    lowest = engine_source.xw + texel * 0.5;
    highest = engine_source.zy - texel * 0.5;
    stride = round(engine_values.xy) * texel;
    if (engine_values.w < 0.5) return blur(engine_values.z);
    if (engine_values.w < 1.5) return find_nearest(engine_values.z);
    return widen(engine_values.z);
}
