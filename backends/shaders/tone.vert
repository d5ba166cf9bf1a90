// One triangle over the whole target.
void main()
{
    gl_Position = vec4(VERTEX_INDEX == 1 ? 3.0 : -1.0, VERTEX_INDEX == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
