// What a vertex shader is told of its draw, as `DrawRecord` lays it out.
layout(location = 4) in mat4 clipFromMesh;
layout(location = 8) in vec4 sectionInMesh;
layout(location = 9) in vec4 depthInMesh;
// The instance, the first triangle, the flags, and the first twin bit.
layout(location = 10) in uvec4 drawLinks;

void placeVertex(vec3 position) {
    gl_Position = clipFromMesh * vec4(position, 1.0);
#if CLIPS
    gl_ClipDistance[0] = dot(sectionInMesh, vec4(position, 1.0));
#endif
}
