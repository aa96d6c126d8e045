"""Published jars, which Maven fetches on first use. Only a test marked `slow` may use them."""

import os
import subprocess
from pathlib import Path

REPOSITORY = Path.home() / ".m2" / "repository"


def jar(coordinates):
    """As in `org.hamcrest:hamcrest:2.2`. Its own dependencies are not fetched."""
    group, artifact, version = coordinates.split(":")
    path = REPOSITORY.joinpath(*group.split("."), artifact, version, f"{artifact}-{version}.jar")
    if not path.exists():
        fetch = ["mvn", "-B", "-q", f"-Dmaven.repo.local={REPOSITORY}", "dependency:get"]
        subprocess.run([*fetch, f"-Dartifact={coordinates}", "-Dtransitive=false"], check=True)
    return str(path)


def class_path(*coordinates):
    return os.pathsep.join(map(jar, coordinates))
