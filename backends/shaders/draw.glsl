// The build makes the struct Material from the numbers of gh_material_desc.
BLOCK(1) Draw {
    mat4 viewProjection; // from positions relative to the eye
    vec4 weathering;
    float fogTint;
    int lightCount;
    Material material;
};

