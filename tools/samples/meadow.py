"""Renders the motion lab's meadow: blender --background --python meadow.py -- FOLDER CAMERA_JSON

Writes colour.png, and passes.exr with one sample a pixel, as a game's depth and motion buffers have.
Whatever moves by itself has the object index 1.
"""

import json
import math
import random
import sys

import bpy
from mathutils import Matrix, Vector

folder, camera_json = sys.argv[sys.argv.index("--") + 1 :]
MOVE = json.loads(camera_json)
NOW, BEFORE = 2, 1
random.seed(5)
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene


def material(colour, other=None, scale=1.0, roughness=0.9):
    """One colour, or patches of two."""
    made = bpy.data.materials.new("paint")
    made.use_nodes = True
    nodes, links = made.node_tree.nodes, made.node_tree.links
    shader = nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*colour, 1)
    shader.inputs["Roughness"].default_value = roughness
    shader.inputs["Specular"].default_value = 1 - roughness
    if other:
        place, noise, ramp = (nodes.new(f"ShaderNode{kind}") for kind in ("NewGeometry", "TexNoise", "ValToRGB"))
        noise.inputs["Scale"].default_value = scale
        for stop, position, value in zip(ramp.color_ramp.elements, (0.35, 0.65), (colour, other)):
            stop.position, stop.color = position, (*value, 1)
        links.new(place.outputs["Position"], noise.inputs["Vector"])
        links.new(noise.outputs["Fac"], ramp.inputs["Fac"])
        links.new(ramp.outputs["Color"], shader.inputs["Base Color"])
    return made


class Shape:
    """Gathers faces, and then becomes one object."""

    def __init__(self):
        self.points, self.faces = [], []

    def face(self, *corners):
        self.faces.append(range(len(self.points), len(self.points) + len(corners)))
        self.points += corners

    def rod(self, start, end, radius, end_radius=None, sides=6):
        start, end = Vector(start), Vector(end)
        turn = (end - start).to_track_quat("Z", "Y")
        ring = [turn @ Vector((math.cos(a), math.sin(a), 0)) for a in (math.tau * (i + 0.5) / sides for i in range(sides))]
        far = radius if end_radius is None else end_radius
        for one, two in zip(ring, ring[1:] + ring[:1]):
            self.face(start + one * radius, start + two * radius, end + two * far, end + one * far)
        self.face(*(start + one * radius for one in ring))
        self.face(*(end + one * far for one in ring))

    def add(self, paint, at=(0, 0, 0), shift=None, turn=None):
        """Since the last frame it has moved by `shift`, and turned by the angles `turn` about `at`."""
        mesh = bpy.data.meshes.new("shape")
        mesh.from_pydata([Vector(point) - Vector(at) for point in self.points], [], [list(face) for face in self.faces])
        mesh.materials.append(paint)
        thing = bpy.data.objects.new("shape", mesh)
        scene.collection.objects.link(thing)
        thing.pass_index = int(bool(shift or turn))
        for frame, share in ((BEFORE, -1), (NOW, 0)):
            thing.location = Vector(at) + share * Vector(shift or (0, 0, 0))
            thing.rotation_euler = share * Vector(turn or (0, 0, 0))
            for path in ("location", "rotation_euler"):
                thing.keyframe_insert(path, frame=frame)


def anywhere(size):
    return Vector([random.gauss(0, size) for _ in range(3)])


def land():
    def height(x, y):
        rise = min(1, max(0, (math.hypot(x, y) - 110) / 260)) ** 2
        return rise * (26 + 16 * math.sin(x / 70 + 1) + 7 * math.sin(x / 23 + y / 41))

    ground = Shape()
    for x in range(-500, 500, 10):
        for y in range(-20, 420, 10):
            ground.face(*((x + i, y + j, height(x + i, y + j)) for i, j in ((0, 0), (10, 0), (10, 10), (0, 10))))
    ground.add(material((0.09, 0.19, 0.025), (0.27, 0.27, 0.05), 0.07))
    road, lines = Shape(), Shape()
    road.face((-3.4, -5, 0.01), (2.2, -5, 0.01), (2.2, 112, 0.01), (-3.4, 112, 0.01))
    for y in range(0, 110, 6):
        lines.face((-0.68, y, 0.02), (-0.52, y, 0.02), (-0.52, y + 3, 0.02), (-0.68, y + 3, 0.02))
    road.add(material((0.06, 0.06, 0.065), (0.085, 0.08, 0.08), 0.6))
    lines.add(material((0.8, 0.75, 0.55)))


def power_line(wood):
    poles, stops = Shape(), range(-6, 111, 23)
    for y in stops:
        poles.rod((4.6, y, 0), (4.6, y, 7.6), 0.13, 0.09)
        for z in (6.2, 7.2):
            poles.rod((3.4, y, z), (5.8, y, z), 0.06)
    poles.add(wood)
    black = material((0.015, 0.015, 0.02))
    for near, far in zip(stops, stops[1:]):
        for x, z in ((3.5, 7.3), (5.7, 7.3), (3.5, 6.3), (5.7, 6.3)):
            along = [(x, near + (far - near) * i / 20, z - 4.4 * (i / 20) * (1 - i / 20)) for i in range(21)]
            wire = Shape()
            for start, end in zip(along, along[1:]):
                wire.rod(start, end, 0.022 + 0.0007 * max(near, 0))
            wire.add(black, at=(x, near, z), turn=(0, random.uniform(0.06, 0.16) * random.choice((-1, 1)), 0))


def fence(wood):
    posts = Shape()
    for y in range(4, 80, 3):
        posts.rod((-4.6, y, 0), (-4.6, y, 1.2), 0.05)
    for z in (0.5, 1.0):
        posts.rod((-4.6, 4, z), (-4.6, 79, z), 0.02)
    posts.add(wood)


def tree(at, size, wood, green):
    limbs, leaves = Shape(), Shape()

    def grow(start, way, length, depth):
        end = start + way * length
        limbs.rod(start, end, size * 0.0048 * 1.55**depth, size * 0.0048 * 1.55 ** (depth - 1))
        for _ in range(3 if depth else 0):
            grow(end, (way + anywhere(0.42) + Vector((0, 0, 0.12))).normalized(), length * 0.68, depth - 1)
        for _ in range(16 if depth < 2 else 0):
            middle = end + anywhere(size * 0.036)
            across, along = (anywhere(1).normalized() * size * 0.019 for _ in range(2))
            leaves.face(middle - along, middle + 0.7 * across, middle + along, middle - 0.7 * across)

    grow(Vector(at), Vector((0, 0, 1)), size * 0.36, 4)
    sway = (0, random.uniform(0.004, 0.009), 0)
    limbs.add(wood, at=at, turn=sway)
    leaves.add(green, at=at, turn=sway)


def wind_turbine(x, y, white):
    hub, tower, blades = Vector((x, y - 1.5, 30)), Shape(), Shape()
    tower.rod((x, y, 0), (x, y, 30.5), 0.9, 0.5, 10)
    first = random.uniform(0, math.tau)
    for angle in (first + math.tau * blade / 3 for blade in range(3)):
        blades.rod(hub, hub + 15 * Vector((math.cos(angle), 0, math.sin(angle))), 0.6, 0.15)
    tower.add(white)
    blades.add(white, at=hub, turn=(0, 0.09, 0))


def van():
    body, glass, tyres = Shape(), Shape(), Shape()
    body.rod((-2, 13, 1.15), (-2, 16.6, 1.15), 1.15, sides=4)
    body.rod((-2, 12, 0.85), (-2, 13, 0.95), 0.72, 0.9, sides=4)
    glass.face((-2.7, 12.99, 1.55), (-1.3, 12.99, 1.55), (-1.35, 12.99, 1.9), (-2.65, 12.99, 1.9))
    for y in (13, 15.8):
        tyres.rod((-2.87, y, 0.37), (-1.13, y, 0.37), 0.37, sides=14)
    paints = (material((0.62, 0.05, 0.02), roughness=0.3), material((0.02, 0.04, 0.06), roughness=0.1), material((0.01,) * 3))
    for shape, paint in zip((body, glass, tyres), paints):
        shape.add(paint, shift=(0, -0.45, 0))


def light():
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    nodes = scene.world.node_tree.nodes
    sky = nodes.new("ShaderNodeTexSky")
    sky.sun_elevation, sky.sun_rotation = math.radians(24), math.radians(125)
    sky.sun_intensity, sky.dust_density, sky.ozone_density = 0.55, 0.3, 3
    scene.world.node_tree.links.new(sky.outputs["Color"], nodes["Background"].inputs["Color"])
    nodes["Background"].inputs["Strength"].default_value = 0.085


def place_camera():
    camera = scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(camera)
    camera.data.sensor_fit, camera.data.clip_end = "VERTICAL", 2000
    camera.data.angle_y = math.radians(MOVE["cameraFov"])
    now = Matrix.Translation((0.6, 0, 1.7)) @ Matrix.Rotation(math.radians(99), 4, "X")
    # Blender's view space looks along -z, and the lab's along +z.
    shift = Matrix.Translation((MOVE["cameraRight"], MOVE["cameraUp"], -MOVE["cameraForward"]))
    to_previous_view = shift @ Matrix.Rotation(-math.radians(MOVE["cameraYaw"]), 4, "Y")
    for frame, matrix in ((BEFORE, now @ to_previous_view.inverted()), (NOW, now)):
        camera.matrix_world = matrix
        for path in ("location", "rotation_euler"):
            camera.keyframe_insert(path, frame=frame)


def render(name, file_format, samples, filter_width):
    scene.render.filepath = f"{folder}/{name}"
    scene.render.image_settings.file_format = file_format
    scene.cycles.samples, scene.cycles.filter_width = samples, filter_width
    bpy.ops.render.render(write_still=True)


bark, leaf = material((0.13, 0.08, 0.045)), material((0.07, 0.2, 0.02), (0.3, 0.36, 0.04), 0.5)
land()
power_line(bark)
fence(bark)
for spot, tall in (((-9.5, 17, 0), 9), ((-13, 38, 0), 10), ((15, 33, 0), 9), ((-9, 66, 0), 9), ((27, 64, 0), 11)):
    tree(spot, tall, bark, leaf)
for spot in ((-22, 150), (36, 175)):
    wind_turbine(*spot, material((0.8, 0.8, 0.8)))
van()
light()
place_camera()

scene.frame_set(NOW)
scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = 640, 360
scene.render.dither_intensity = 0
scene.view_settings.view_transform = "Standard"
scene.cycles.use_denoising = False
scene.cycles.max_bounces = 3
render("colour.png", "PNG", 64, 1.3)
layer = scene.view_layers[0]
layer.use_pass_z = layer.use_pass_vector = layer.use_pass_object_index = True
render("passes.exr", "OPEN_EXR_MULTILAYER", 1, 0.01)
