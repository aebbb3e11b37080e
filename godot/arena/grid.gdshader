// A line every metre and a bright rim, so that speed, distance and edges can be read.
shader_type spatial;

uniform vec3 color : source_color;
uniform vec3 size;

varying vec3 local;
varying vec3 facing;

void vertex() {
	local = VERTEX;
	facing = abs(NORMAL);
}

// How much of this pixel lies within `width` of a line, along either axis of the face.
float line(vec3 distance_to_line, float width) {
	vec3 pixel = max(fwidth(local), vec3(0.0001));
	vec3 covered = clamp((width - distance_to_line) / pixel + 0.5, 0.0, 1.0);
	covered *= min(2.0 * width / pixel, 1.0) * (1.0 - facing);
	return max(covered.x, max(covered.y, covered.z));
}

void fragment() {
	float grid = line(abs(fract(local + size / 2.0 + 0.5) - 0.5), 0.02);
	float rim = line(size / 2.0 - abs(local), 0.05);
	ALBEDO = mix(color * (1.0 - 0.3 * grid), vec3(1.0), 0.45 * rim);
	ROUGHNESS = 1.0;
}
