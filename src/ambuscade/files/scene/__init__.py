"""Scene files, read and written."""

from ambuscade.files.scene.reading import Scene, empty_scene
from ambuscade.files.scene.sources import read_scene, read_scene_file
from ambuscade.files.scene.writing import SceneFile, write_scene

__all__ = ["Scene", "SceneFile", "empty_scene", "read_scene", "read_scene_file", "write_scene"]
