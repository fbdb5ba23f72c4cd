#ifdef FRAGMENT
uniform sampler2D plane;
out vec4 color;

void main() {
    color = texelFetch(plane, ivec2(gl_FragCoord.xy), 0);
}
#endif
