BLOCK(1) Draw {
    mat4 viewProjection; // from positions relative to the eye
    vec4 weathering;
    vec3 emission;       float gloss;
    vec2 uvOffset;       float ceiling;  float cutoff;
    float fogTint;       int lightCount;
};

