// What a draw of one instance is told.
uniform mat4 clipFromMesh;
uniform vec4 sectionInMesh;
uniform uint drawInstance;
// gl_PrimitiveID starts from 0 in each draw.
uniform uint drawFirstTriangle;
