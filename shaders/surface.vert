// All lighting is done here, since a software renderer pays dearly for each fragment.
// The version line comes from the program, which knows whether it has OpenGL or OpenGL ES.

in vec3 position_mm;
in vec3 normal;
in float value;

uniform mat3 rotation;   // from the wall's frame to the eye's: x right, y up, z toward the eye
uniform vec4 sphere;     // what is framed: its centre and radius
uniform vec3 lens;       // focal lengths in x and y, and the eye's distance in radii
uniform vec4 paint;      // alpha is opacity
uniform bool mapped;     // whether `value` chooses the colour; otherwise it pales the paint
uniform vec3 wedge;      // the direction of the cut-away in x and y, and the cosine of half its angle
uniform vec3 colours[11];

out vec4 shade;

vec3 colour_map(float share)
{
    float place = clamp(share, 0.0, 1.0) * 9.9999;
    int stop = int(place);
    return mix(colours[stop], colours[stop + 1], place - float(stop));
}

void main()
{
    vec3 point = rotation * (position_mm - sphere.xyz) / sphere.w - vec3(0.0, 0.0, lens.z);
    // Depths from a fifth of the eye's distance to 2.2 times it.
    gl_Position = vec4(lens.xy * point.xy, -1.2 * point.z - 0.44 * lens.z, -point.z);

    vec3 facing = rotation * normal, to_eye = normalize(-point);
    vec3 key = normalize(vec3(-0.45, 0.6, 0.66)), fill = normalize(vec3(0.75, -0.1, 0.65));
    float light = 0.66 * max(dot(facing, key), 0.0) + 0.26 * max(dot(facing, fill), 0.0) + 0.08 * facing.y;
    float gloss = pow(max(dot(facing, normalize(key + to_eye)), 0.0), 14.0);
    float rim = 1.0 - abs(dot(facing, to_eye));

    // Shading must not pass for a change of value, so mapped colours get less of it.
    vec3 colour = mapped ? colour_map(value) * (0.68 + 0.4 * light) + 0.05 * light + 0.05 * gloss
                         : mix(paint.rgb, vec3(1.0, 0.9, 0.86), value) * (0.52 + 0.25 * value + (0.66 - 0.25 * value) * light) + 0.13 * gloss + 0.07 * rim * rim;
    // Glass shows most where it is seen edge on.
    // It is faint in the cut-away, where it would veil the inside.
    float veil = 1.0 - 0.75 * smoothstep(wedge.z - 0.15, wedge.z, dot(wedge.xy, position_mm.xy) / (length(position_mm.xy) + 1e-3));
    float opacity = paint.a < 1.0 ? veil * paint.a * (0.6 + 1.1 * rim * rim) : 1.0;
    shade = vec4(min(colour, 1.0) * opacity, opacity);
}
