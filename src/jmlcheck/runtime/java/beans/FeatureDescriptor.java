package java.beans;

public class FeatureDescriptor {
    private final String name;

    FeatureDescriptor(String name) {
        this.name = name;
    }

    public String getName() {
        return name;
    }

    public String getDisplayName() {
        return name;
    }
}
