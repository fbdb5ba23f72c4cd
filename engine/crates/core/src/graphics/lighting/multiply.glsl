#ifdef FRAGMENT
uniform sampler2D light_map;
uniform vec2 pixels;
out vec4 color;

// The blend mode doubles it.
void main() {
    color = vec4(texture(light_map, gl_FragCoord.xy / pixels).rgb * 0.5 / FULL_LIGHT, 1.0);
}
#endif
