#ifdef VERTEX
in vec2 position;

void main() {
    gl_Position = vec4(position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D light_map;
uniform vec2 pixels;
out vec4 color;

// The blend mode multiplies by `rgb + 1 - a`, so it can brighten too.
void main() {
    vec3 light = texture(light_map, gl_FragCoord.xy / pixels).rgb / FULL_LIGHT;
    float shade = max(1.0 - min(light.r, min(light.g, light.b)), 0.0);
    color = vec4(light - 1.0 + shade, shade);
}
#endif
