#ifdef VERTEX
in vec2 position;

void main() {
    gl_Position = vec4(position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D plane;
out vec4 color;

void main() {
    color = texelFetch(plane, ivec2(gl_FragCoord.xy), 0);
}
#endif
