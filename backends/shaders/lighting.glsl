BLOCK(0) SceneLighting {
    vec3 sunDirection;  float sunBrightness;
    vec3 sunColor;      float ambientBrightness;
    vec3 ambientColor;  float fogStart;
    vec3 fogColor;      float fogEnd;
    int fogMode;        float lightningFlash;  float fogDensity;  float padding;
};

