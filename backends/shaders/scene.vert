layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in vec4 instanceX; // the rows of its transform
layout(location = 5) in vec4 instanceY;
layout(location = 6) in vec4 instanceZ;
layout(location = 7) in vec4 instanceColor;
layout(location = 8) in vec2 vertexSecondUv;
layout(location = 9) in vec4 vertexTangent;

VARYING(0) out vec3 position;
VARYING(1) out vec3 normal;
VARYING(2) out vec2 uv;
VARYING(3) out vec4 color;
VARYING(4) out vec2 secondUv;
VARYING(5) out vec3 tangent;
VARYING(6) out vec3 bitangent;

void main()
{
    vec4 local = vec4(vertexPosition, 1.0);
    position = vec3(dot(instanceX, local), dot(instanceY, local), dot(instanceZ, local));
    vec4 clip = viewProjection * vec4(position, 1.0);
    gl_Position = TO_CLIP(clip);

    // By the cofactors, which stay right under uneven scale.
    vec3 x = instanceX.xyz, y = instanceY.xyz, z = instanceZ.xyz;
    normal = LIT || CATCHER ? normalize(vertexNormal * mat3(cross(y, z), cross(z, x), cross(x, y))) : vec3(0.0);
    uv = vertexUv * material.uv_scale + material.uv_offset;
    color = vertexColor * instanceColor;
    secondUv = VIEWED ? vertexSecondUv : vec2(0.0);
    bool hasTangent = NORMAL_MAPPED && vertexTangent.w != 0.0;
    tangent = hasTangent ? normalize(vertexTangent.xyz * mat3(x, y, z)) : vec3(0.0);
    bitangent = hasTangent ? normalize(cross(normal, tangent)) * vertexTangent.w : vec3(0.0);
}
