"""The documented commands, with the real Maven, Gradle and pre-commit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jmlcheck.translator.weave.advice import GRADLE_COMMAND, MAVEN_COMMAND
from support.command import PATIENCE, check_json
from support.folders import ROOT
from support.projects import write

pytestmark = pytest.mark.slow

SOURCES = {
    "core/src/main/java/Counter.java": "public class Counter { public volatile int count; }",
    "app/src/main/java/Adder.java": """public class Adder {
        static void add(Counter counter) { counter.count++; } }""",
    "app/src/test/java/AdderTest.java": """public class AdderTest {
        @org.junit.Test public void adds() throws Exception {
            Counter counter = Counters.fresh();
            Thread other = new Thread(() -> Adder.add(counter));
            other.start();
            Adder.add(counter);
            other.join();
            org.junit.Assert.assertEquals(2, counter.count);
        } }""",
}
FIXTURE = "public class Counters { public static Counter fresh() { return new Counter(); } }"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "my project").mkdir()
    monkeypatch.chdir(tmp_path / "my project")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"needs {tool}")


def shell(command, status=0):
    done = subprocess.run(
        command, shell=True, capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def assert_the_lost_update_is_found():
    (violation,) = check_json("--tests")["violations"]
    assert (violation["file"], violation["line"]) == ("app/src/test/java/AdderTest.java", 8)


@needs("gradle")
def test_gradle_with_both_languages_test_fixtures_and_the_configuration_cache():
    write(SOURCES)
    write(
        {
            "gradle.properties": """org.gradle.daemon=false
                org.gradle.configuration-cache=true
                org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC""",
            "settings.gradle": """include 'core', 'app', 'docs'
                dependencyResolutionManagement { repositories { mavenCentral() } }""",
            "docs/build.gradle": "",
            "core/build.gradle": """plugins { id 'groovy'; id 'java-test-fixtures' }
                dependencies {
                    compileOnly localGroovy()
                    testFixturesCompileOnly 'org.jspecify:jspecify:1.0.0'
                }""",
            "core/src/main/groovy/Script.groovy": "interface Script {}",
            "core/src/testFixtures/java/Counters.java": "@org.jspecify.annotations.NullMarked "
            + FIXTURE,
            "app/build.gradle.kts": """plugins { java }
                dependencies {
                    implementation(project(":core"))
                    testImplementation(testFixtures(project(":core")))
                    testImplementation("junit:junit:4.13.2")
                }""",
        }
    )
    shell(GRADLE_COMMAND)
    listed = Path("core/build/jmlcheck.classpath").read_text()
    assert "classes/groovy/main" in listed
    assert "classes/java/main" not in listed
    assert_the_lost_update_is_found()


@needs("mvn")
def test_maven_with_modules():
    def pom(name, body):
        return f"""<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId>
            <artifactId>{name}</artifactId><version>1</version>{body}<properties>
            <maven.compiler.source>11</maven.compiler.source>
            <maven.compiler.target>11</maven.compiler.target></properties></project>"""

    def dependency(group, name, version, kind="jar"):
        return f"""<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId>
            <version>{version}</version><type>{kind}</type></dependency>"""

    used = dependency("shop", "core", "1") + dependency("junit", "junit", "4.13.2")
    used += dependency("org.hamcrest", "hamcrest-parent", "1.3", "pom")
    modules = "<modules><module>core</module><module>app</module></modules>"
    write(SOURCES)
    write(
        {
            "pom.xml": pom("all", f"<packaging>pom</packaging>{modules}"),
            "core/pom.xml": pom("core", ""),
            "app/pom.xml": pom("app", f"<dependencies>{used}</dependencies>"),
            "app/src/test/java/Counters.java": FIXTURE,
        }
    )
    shell(MAVEN_COMMAND)
    assert_the_lost_update_is_found()


@needs("git")
def test_the_pre_commit_hook_refuses_the_bug_and_accepts_its_fix(tmp_path, monkeypatch):
    pytest.importorskip("pre_commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    shutil.copytree(ROOT / "casestudies/ci-gate", ".", dirs_exist_ok=True)
    shell("git init && python -m pre_commit install")
    commit = "git add . && git -c user.name=a -c user.email=a@example.com commit -m Sell"
    assert "BoxOffice.java:8: error: invariant" in shell(commit, status=1)

    source = Path("src/main/java/tickets/BoxOffice.java")
    source.write_text(source.read_text().replace("boolean sell", "synchronized boolean sell"))
    assert "Passed" in shell(commit)
