"""What `init` reads in a POM, and the folders of a project."""

import os
import tomllib
from pathlib import Path

import pytest

from jmlcheck import InputError, load_project
from jmlcheck.tools.project.maven import read_maven_build
from support import maven_jars
from support.command import check_json, run
from support.projects import touch, write


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pom(body):
    return f'<project xmlns="http://maven.apache.org/POM/4.0.0">{body}</project>'


def properties(values):
    return f"<properties>{''.join(f'<{k}>{v}</{k}>' for k, v in values.items())}</properties>"


def plugins(name, body):
    return f"<plugins><plugin><artifactId>{name}</artifactId>{body}</plugin></plugins>"


def added(goal, folder):
    return f"""<execution><goals><goal>{goal}</goal></goals>
        <configuration><sources><source>{folder}</source></sources></configuration></execution>"""


def settings():
    return tomllib.loads(Path("jmlcheck.toml").read_text())


def stems(*paths, **options):
    return sorted(Path(each).stem for each in load_project(paths, **options).paths)


def test_init_follows_parents_properties_and_modules():
    compiler = """<configuration><release>${java}</release><parameters>true</parameters>
        <compilerArgs><arg>-Xlint:all</arg><arg>-Xplugin:Evil</arg><arg>-d</arg><arg>out</arg>
        </compilerArgs></configuration>"""
    executions = added("add-source", "${project.basedir}/extra") + added("add-test-source", "it")
    executions += added("add-source", "${project.build.directory}/generated-sources/g")
    parent = "<parent><artifactId>base</artifactId></parent>"
    write(
        {
            "pom.xml": pom(
                f"""<artifactId>base</artifactId>
                <modules><module>old</module><module>new</module></modules>
                {properties({"java": "1.8", "project.build.sourceEncoding": "ISO-8859-1"})}
                <build><pluginManagement>{plugins("maven-compiler-plugin", compiler)}
                </pluginManagement></build>"""
            ),
            "old/pom.xml": pom(
                rf"""{parent}<build><sourceDirectory>code\java</sourceDirectory>
                <testSourceDirectory>code/java/checks</testSourceDirectory></build>"""
            ),
            "new/pom.xml": pom(
                f"""{parent}{properties({"java": "11"})}<build>
                {plugins("build-helper-maven-plugin", f"<executions>{executions}</executions>")}
                </build>"""
            ),
            "old/code/java/Old.java": "class Old { int größe; }".encode("latin-1"),
            "old/code/java/checks/OldTest.java": "class OldTest { /*@ invariant true; */ }",
            "old/samples/Sample.java": "this is not compiled",
            "new/src/main/java/New.java": "class New { Extra extra; Made made; }",
            "new/extra/Extra.java": "class Extra { /*@ invariant true; */ }",
            "new/it/NewIT.java": "class NewIT {}",
            "new/target/generated-sources/g/Made.java": "class Made {}",
        }
    )
    assert "left out: -Xplugin:Evil -d\n" in run("init").stdout
    assert settings() == {
        "version": 1,
        "source-folders": ["old/code/java", "new/extra"],
        "test-folders": ["old/code/java/checks", "new/it"],
        "encoding": "ISO-8859-1",
        "release": 11,
        "compiler-options": ["-parameters"],
        "class": {"Extra": {"threads": 1}},
    }
    assert stems() == stems(".") == ["Extra", "Made", "New", "Old"]
    assert stems("old", tests=True) == ["Old", "OldTest"]
    assert stems(tests=True) == ["Extra", "Made", "New", "NewIT", "Old", "OldTest"]

    write({"old/samples/Sample.java": "class Sample { /*@ invariant false; */ }"})
    with pytest.raises(InputError, match="this file has JML"):
        load_project()
    write({"jmlcheck.toml": 'test-folders = ["tset"]'})
    with pytest.raises(InputError, match="tset, a source folder"):
        load_project()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "expected"),
    [("Object", {"release": 8}), ("sun.misc.Unsafe", {"compiler-options": ["--source=8"]})],
)
def test_a_source_level_is_a_release_only_if_the_code_keeps_to_its_api(field, expected):
    write(
        {
            "pom.xml": pom(properties({"maven.compiler.source": "1.6"})),
            "src/main/java/A.java": "class A {}",
            "src/test/java/ATest.java": f"class ATest {{ {field} field; }}",
        }
    )
    assert run("init").returncode == 0
    assert settings() == {"version": 1, **expected}


BODY = f"<name>Jørn</name>{properties({'maven.compiler.release': ' 11 '})}"
DECLARED = '<?xml version="1.0" encoding="%s"?>\r\n' + pom(BODY)


@pytest.mark.parametrize(
    "data",
    [
        (DECLARED % "UTF-8").encode("utf-8-sig"),
        (DECLARED % "UTF-16").encode("utf-16"),
        (DECLARED % "UTF-16LE").encode("utf-16-le"),
        (DECLARED % "Cp1252").encode("cp1252"),
        (DECLARED % "UTF-8").encode("cp1252"),
        (DECLARED % "Shift_JIS").replace("ø", "語").encode("shift_jis"),
        "\n" + DECLARED % "UTF-8",
        pom(BODY.replace("ø", "&oslash;")),
        f"<!DOCTYPE project SYSTEM 'missing.dtd'><project>{BODY}</project>",
        f"<m:project xmlns:m='x'>{BODY.replace('<', '<m:').replace('m:/', '/m:')}</m:project>",
        pom(
            f"""{properties({"maven.compiler.release": "8"})}<profiles>
            <profile><activation><jdk>[9,)</jdk></activation>{BODY}</profile>
            <profile><activation><jdk>[1.8,17)</jdk></activation>
            {properties({"maven.compiler.release": "9"})}</profile></profiles>"""
        ),
    ],
    ids=range(11),
)
def test_a_pom_as_people_save_it(data):
    write({"pom.xml": data})
    assert read_maven_build(17).level == 11


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("<project>\n<build></project>", "pom.xml:2: error: cannot read this POM: mismatched tag"),
        ("", "no element found"),
        ("<html/>", "not <project>"),
        ('<?xml version="1.0" encoding="nonsense"?><project/>', "as nonsense"),
        ('<!DOCTYPE p [<!ENTITY e SYSTEM "secret.txt">]><project>&e;</project>', "entity `e`"),
    ],
)
def test_a_broken_pom_is_an_error(text, said):
    write({"pom.xml": text, "src/main/java/A.java": "class A {}"})
    done = run("init")
    assert (done.returncode, os.path.exists("jmlcheck.toml")) == (2, False)
    assert said in done.stderr


def test_circles_end_and_what_cannot_be_followed_is_noted():
    values = {"a": "${b}${b}", "b": "${a}${a}", "maven.compiler.release": "21"}
    body = f"""<parent><relativePath>pom.xml</relativePath></parent>{properties(values)}
        <modules><module>.</module><module>gone</module></modules>
        <build><sourceDirectory>${{a}}</sourceDirectory></build>"""
    write({"pom.xml": pom(body)})
    assert read_maven_build(17).notes == [
        "a POM lists a module, but gone/pom.xml does not exist",
        "pom.xml: cannot tell which folder `${a}` is",
        "the POM asks for Java 21, but the JDK in use is 17",
    ]


@pytest.mark.slow
def test_init_notices_lombok_and_leaves_it_to_the_user_to_run_it(monkeypatch):
    source = """import lombok.Getter;
        public class A {
            @Getter int size;
            public static void main(String[] args) { assert new A().getSize() == 0; }
        }"""
    jar = maven_jars.jar("org.projectlombok:lombok:1.18.42")
    write({"pom.xml": pom(""), "src/main/java/A.java": source})
    assert "give its jar as --processor-path" in run("init").stdout
    os.remove("jmlcheck.toml")

    write({"target/jmlcheck.classpath": jar})
    write({"pom.xml": pom(properties({"maven.compiler.release": "8"}))})
    (error,) = check_json("--main", "A")["errors"]
    assert (error["line"], f"give --processor-path {jar}" in error["message"]) == (1, True)
    assert "set JMLCHECK_ALLOW_PROCESSORS=1" in run("init").stdout
    assert settings()["processor-path"][0].startswith("~/.m2/")
    assert "if you trust them" in check_json("--main", "A")["errors"][0]["message"]
    monkeypatch.setenv("JMLCHECK_ALLOW_PROCESSORS", "1")
    assert check_json("--main", "A")["verdict"] == "verified"


def test_resources_come_before_the_libraries_and_those_of_tests_first():
    touch("pom.xml", "src/main/java/A.java", "src/test/java/T.java", "x.jar", "bom.pom")
    touch("src/main/resources/a.txt", "src/test/resources/a.txt")
    write({"target/jmlcheck.classpath": "../x.jar\n../bom.pom"})
    main = ("src/main/resources", "target/../x.jar")
    assert load_project().options.classpath == main
    assert load_project(["src/main/java"]).options.classpath[:-1] == main[:-1]
    assert load_project(tests=True).options.classpath == ("src/test/resources", *main)
    assert load_project([".", "src/test/java"]).options.classpath[0] == "src/test/resources"


@pytest.mark.slow
def test_a_program_reads_the_resources_that_the_pom_names():
    source = """public class A {
        static int read(String name) throws Exception {
            return A.class.getResourceAsStream(name).read();
        }
        public static void main(String[] args) throws Exception {
            assert read("/a.txt") == 'a' && read("/b.txt") == 'b';
            assert A.class.getResource("/t.txt") == null;
        } }"""
    body = """<build><resources><resource><directory>conf</directory></resource></resources>
        <testResources><testResource><directory>data</directory></testResource></testResources>
        </build>"""
    write({"pom.xml": pom(body), "src/main/java/A.java": source, "data/t.txt": "t"})
    write({"src/main/resources/a.txt": "a", "conf/b.txt": "b"})
    assert run("init").returncode == 0
    assert check_json("--main", "A")["verdict"] == "verified"
    assert load_project(tests=True).options.classpath == ("data", "src/main/resources", "conf")
