package jmlcheck.vm;

/** Lets a model that must return a value refuse instead: {@code throw Refusal.of("...")}. */
public final class Refusal {
    private Refusal() {}

    /** Ends the check with an error that names the feature, so it never returns. */
    public static Error of(String feature) {
        Vm.unsupported(feature.concat(" is not supported"));
        return null;
    }
}
