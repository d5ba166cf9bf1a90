// The build makes the struct Material from the numbers of gh_material_desc.
BLOCK(1) Draw {
    mat4 viewProjection; // from positions relative to the eye
    vec4 weathering;
    float fogTint;
    int lightCount;
    float greenSign;
    vec4 views[14]; // for each map: the two rows of its UV transform, which end in its UV set and its gamma
    Material material;
};

