// Places a sprite or a particle that stays on the GPU, as the canvas places any other.
uniform vec4 engine_table[39];
#define AXES engine_table[0]
#define SHIFT engine_table[1].xy
#define SNAPPED_SHIFT engine_table[1].zw
#define IS_UPRIGHT (engine_table[2].x > 0.5)
#define IS_SCROLLED (engine_table[2].y > 0.5)
#define SCALE engine_table[2].z
#define OFFSET engine_table[3].xy
// The texture coordinate of the top left corner, and how far a texel reaches.
#define UV_OF(number) engine_table[7 + 2 * number]
#define SIZE_OF(number) engine_table[8 + 2 * number].xy
#define MODE_OF(number) uint(engine_table[8 + 2 * number].z)

vec2 to_pixels(vec2 point) {
    return point.x * AXES.xy + point.y * AXES.zw + SHIFT;
}

vec2 turned_corner(vec2 corner, vec4 pose) {
    vec2 point = corner.x * pose.zw + corner.y * vec2(-pose.w, pose.z) + pose.xy;
    return roundEven(to_pixels(point) * 256.0) / 256.0;
}

// `pose` is the position, and the direction that it faces.
Quad place(vec4 part, vec4 source, vec4 pose, vec4 color, uint flags, float inset) {
    int number = int(flags & 15u);
    uint mode = MODE_OF(number);
    bool is_sharp = (mode & NEAREST) != 0u;
    vec2 origin;
    vec4 sides;
    if (IS_UPRIGHT && pose.zw == vec2(1.0, 0.0)) {
        if (is_sharp && IS_SCROLLED && (flags & ANCHORED) != 0u) {
            vec4 offset = part.xyxy * AXES.xwxw;
            part += (roundEven(offset - TIE_BREAK) - offset) / AXES.xwxw;
        }
        float steps = is_sharp ? 1.0 : 256.0;
        vec4 placed = (part + pose.xyxy) * AXES.xwxw + (is_sharp ? SNAPPED_SHIFT : SHIFT).xyxy;
        placed = roundEven((placed + TIE_BREAK) * steps) / steps;
        origin = placed.xy;
        sides = vec4(placed.z - placed.x, 0.0, 0.0, placed.w - placed.y);
    } else {
        source += sign(source.zwxy - source) * (is_sharp ? inset : 0.0);
        origin = turned_corner(part.xy, pose);
        sides = vec4(turned_corner(part.zy, pose), turned_corner(part.xw, pose)) - origin.xyxy;
    }
    return Quad(origin, color, mode, sides, UV_OF(number).xyxy + source * UV_OF(number).zwzw);
}

#ifdef SPRITES
layout(location = 0) in vec4 in_part;
layout(location = 1) in vec4 in_source;
layout(location = 2) in vec4 in_pose;
layout(location = 3) in vec4 in_color;
layout(location = 4) in uint in_flags;

Quad read_quad() {
    return place(in_part, in_source, in_pose + vec4(OFFSET, 0.0, 0.0), in_color, in_flags, INSET);
}
#endif

#ifdef PARTICLES
layout(location = 0) in vec4 in_motion;
// The age, and how much it grows in a second.
layout(location = 1) in vec2 in_life;
#define TRAVEL engine_table[3].z
#define AGED engine_table[4].x
#define LEAD engine_table[4].y
#define SIZES engine_table[4].zw

vec4 premultiplied(vec4 color) {
    float alpha = clamp(color.a, 0.0, 1.0);
    return roundEven(clamp(vec4(color.rgb * alpha, alpha), 0.0, 1.0) * 255.0) / 255.0;
}

Quad read_quad() {
    vec2 center = in_motion.xy + in_motion.zw * TRAVEL + OFFSET;
    float age = min(in_life.x + in_life.y * (AGED + LEAD), 1.0);
    bool is_born = LEAD == 0.0 || age >= 0.0;
    float radius = is_born && in_life.x + in_life.y * AGED < 1.0 ? mix(SIZES.x, SIZES.y, age) / 2.0 : 0.0;
#ifdef SHAPES
    // What is thinner than a pixel is drawn a pixel thick, and fainter.
    float wanted = max(radius * SCALE, 0.0), drawn = max(wanted, 0.5);
    vec4 color = mix(engine_table[5], engine_table[6], age);
    color.a *= wanted * wanted / (drawn * drawn);
    vec4 sides = wanted > 0.0 ? AXES * (drawn + FEATHER) / SCALE : vec4(0.0);
    return Quad(to_pixels(center) - sides.xy - sides.zw, premultiplied(color), BOX, sides * 2.0, vec4(vec3(drawn), FILLED));
#else
    vec4 color = premultiplied(mix(engine_table[5], engine_table[6], roundEven(age * 255.0) / 255.0));
    vec2 reach = SIZE_OF(0) / SIZE_OF(0).x * radius;
    return place(vec4(-reach, reach), vec4(0.0, 0.0, SIZE_OF(0)), vec4(center, 1.0, 0.0), color, 0u, 0.0);
#endif
}
#endif
