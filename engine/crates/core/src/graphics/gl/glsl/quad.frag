#ifdef TINT
AT(0) in vec4 engine_tint;
#endif
AT(1) in vec2 engine_point;
#ifdef SHAPES
AT(2) in vec4 engine_bounds;
#endif
#ifdef GENERAL
AT(3) in vec4 engine_kind;
#endif
#ifdef EFFECT
AT(4) in vec4 engine_source;
AT(5) in vec4 engine_values;
#endif
#ifdef GRADIENTS
AT(6) in vec4 engine_band;
AT(8) in vec4 engine_far_tint;
#endif
#ifdef TURNED_CLIP
uniform vec4 engine_slabs[engine_max_slabs];
uniform int engine_slab_count;
#endif
#ifdef EXTRAS
AT(7) in vec4 engine_flash;
#endif

#ifdef MIXED
AT(4) in vec3 engine_slot;
AT(5) in vec4 engine_inside;
#define engine_texels vec3(engine_slot.xy, 1.0)
uniform sampler2D engine_textures[16];

// Only a constant may choose a sampler, and inside a branch a read cannot find its own mipmap.
#define READ(slot) return textureLod(engine_textures[slot], point, level);
#define OF_TWO(first) if (slot < float(first + 1)) { READ(first) } else { READ(first + 1) }
#define OF_FOUR(first) if (slot < float(first + 2)) { OF_TWO(first) } else { OF_TWO(first + 2) }
#define OF_EIGHT(first) if (slot < float(first + 4)) { OF_FOUR(first) } else { OF_FOUR(first + 4) }
vec4 engine_sample(vec2 point) {
    float slot = engine_slot.z, level = 0.0;
#ifdef MIPMAPS
    vec2 across = dFdx(point) * engine_slot.xy, down = dFdy(point) * engine_slot.xy;
    level = 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1.0));
#endif
    if (slot < 8.0) { OF_EIGHT(0) } else { OF_EIGHT(8) }
}
#else
uniform sampler2D engine_texture;
// The texture's size, and 1 where its sampler is linear although some quads want the nearest texel.
uniform vec3 engine_texels;
#define engine_sample(point) texture(engine_texture, point)
#endif

out vec4 engine_color;

#ifdef SHAPES
float engine_coverage() {
    vec2 beyond = abs(engine_point) - engine_bounds.xy + engine_bounds.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - engine_bounds.z;
    return clamp(0.5 - outside, 0.0, 1.0) - clamp(0.5 - outside - engine_bounds.w, 0.0, 1.0);
}
#endif

#ifdef GENERAL
vec4 engine_read(vec2 point, vec4 bounds) {
    vec2 half_texel = 0.5 / engine_texels.xy;
    vec2 nearest = floor(point * engine_texels.xy) / engine_texels.xy + half_texel;
    point = engine_kind.y * engine_texels.z > 0.5 ? nearest : point;
    return engine_sample(min(max(point, bounds.xy + half_texel), bounds.zw - half_texel));
}
#endif

#ifdef EFFECT
#define source_size (abs(engine_source.zw - engine_source.xy) * engine_texels.xy)
#define engine_here(picture) (gl_FragCoord.xy / vec2(textureSize(picture, 0)))

vec4 source(vec2 uv) {
    vec4 bounds = vec4(min(engine_source.xy, engine_source.zw), max(engine_source.xy, engine_source.zw));
    vec4 texel = engine_read(mix(engine_source.xw, engine_source.zy, uv), bounds);
    return engine_kind.x > 0.5 ? vec4(1.0) : texel;
}

vec4 effect(vec2 uv, vec4 tint);
#endif

void main() {
    float shown = 1.0;
#ifdef GRADIENTS
    float place = clamp(engine_band.w < 0.0 ? length(engine_band.xy) : engine_band.x, 0.0, 0.99999);
    float start = engine_band.z, end = abs(engine_band.w);
    vec4 tint = mix(engine_tint, engine_far_tint, clamp((place - start) / (end - start), 0.0, 1.0));
    shown = float(place >= start && place < end);
#elif defined(TINT)
    vec4 tint = engine_tint;
#endif
#ifdef TURNED_CLIP
    for (int slab = 0; slab < engine_slab_count; slab++) {
        vec2 past = clamp(dot(gl_FragCoord.xy, engine_slabs[slab].xy) - engine_slabs[slab].zw + 0.5, 0.0, 1.0);
        shown *= past.x - past.y;
    }
#endif
#if defined(EFFECT)
    vec4 color = effect(vec2(engine_kind.z, 1.0 - engine_kind.w), tint);
    color.rgb = color.rgb * engine_flash.a + engine_flash.rgb * color.a;
    engine_color = color * (engine_kind.x > 0.5 ? engine_coverage() : 1.0);
#elif defined(GENERAL)
    vec4 texel = engine_read(engine_point, engine_bounds);
    engine_color = (engine_kind.x > 0.5 ? vec4(engine_coverage()) : texel) * tint;
#elif defined(SHAPES)
    engine_color = tint * engine_coverage();
#elif defined(TINT)
    vec4 texel = texture(engine_texture, engine_point);
    engine_color = texel * tint;
#else
    engine_color = texture(engine_texture, engine_point);
#endif
#if defined(EXTRAS) && !defined(EFFECT) && (defined(GENERAL) || !defined(SHAPES))
    engine_color.rgb += engine_flash.rgb * texel.a;
#endif
#ifdef MIXED
    // With `discard`, a phone's GPU would take its slow path for the whole batch.
    vec2 inside = min(engine_inside.xy, engine_inside.zw);
    engine_color = min(inside.x, inside.y) < 0.0 ? vec4(0.0) : engine_color;
#endif
#ifdef DISCARDS
    if (shown < 0.5) discard;
#elif defined(GRADIENTS) || defined(TURNED_CLIP)
    engine_color *= shown;
#endif
}
