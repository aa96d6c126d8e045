package clash;

/** Its package has classes with the names that a test file needs. */
public class Test {
    interface Script {
        boolean call(Object object);
    }

    private String name;
    private Class kind;

    private Test() {}

    int run(Script script, List list) throws java.lang.Exception {
        if (script == null || list == null) throw new Exception();
        return script.call(new Object()) ? list.size++ : java.lang.Integer.MIN_VALUE;
    }

    static java.lang.String text(java.lang.String java) {
        return java;
    }
}

class Object {}

class String {}

class Class {}

class Integer {}

class Exception extends java.lang.Exception {}

class Throwable {}

class Field {}

class T {}

class TestGeneratedTest {}

class List {
    int size;
}
