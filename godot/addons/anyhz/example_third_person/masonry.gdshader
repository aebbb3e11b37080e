// Courses of stone, laid out in world space, so that a block of any size needs no texture.
shader_type spatial;

uniform vec3 colour : source_color;
uniform vec2 stone = vec2(1.0, 0.5);
uniform float joint_shade = 0.3;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = abs(mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	vec2 at = (facing.y > 0.7 ? place.xz : facing.x > facing.z ? place.zy : place.xy) / stone + 0.01;
	vec2 blur = fwidth(at);
	at.x += 0.5 * floor(at.y);
	vec2 joint = smoothstep(0.47 - blur, 0.49 + blur, abs(fract(at) - 0.5));
	float tint = fract(sin(dot(floor(at), vec2(12.9, 78.2))) * 437.5);
	ALBEDO = colour * (0.9 + 0.1 * tint) * (1.0 - joint_shade * max(joint.x, joint.y));
	ROUGHNESS = 1.0;
}
