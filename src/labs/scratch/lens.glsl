// A glass ball rolls over iChannel0. This runs on Shadertoy as it stands: y points up, and iTime is in seconds.

const float RADIUS = 0.3;
const float GLASS = 1.5;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec2 path = iResolution.xy * (0.5 + 0.25 * vec2(sin(iTime), 0.5 * sin(1.7 * iTime)));
    vec2 centre = iMouse.z > 0.0 ? iMouse.xy : path;

    // Where this pixel lies on the ball, whose rim is at a distance of 1.
    vec2 across = (fragCoord - centre) / (RADIUS * iResolution.y);
    float inside = 1.0 - dot(across, across);
    float shine = 0.0;
    if (inside > 0.0) {
        vec3 normal = vec3(across, sqrt(inside));
        vec3 ray = refract(vec3(0.0, 0.0, -1.0), normal, 1.0 / GLASS);
        uv += ray.xy / -ray.z * (normal.z + 0.3) * RADIUS * iResolution.y / iResolution.xy;
        shine = pow(max(dot(normal, normalize(vec3(-0.4, 0.5, 0.8))), 0.0), 60.0) + 0.4 * pow(1.0 - normal.z, 3.0);
    }
    fragColor = vec4(min(texture(iChannel0, uv).rgb + shine, 1.0), 1.0);
}
