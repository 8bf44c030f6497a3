"""Scene files, read and written."""

from ambuscade.formats.scene.reading import Scene, empty_scene
from ambuscade.formats.scene.sources import read_scene, read_scene_file
from ambuscade.formats.scene.writing import SceneFile, write_scene

__all__ = ["Scene", "SceneFile", "empty_scene", "read_scene", "read_scene_file", "write_scene"]
