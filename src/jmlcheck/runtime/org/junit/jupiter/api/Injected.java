package org.junit.jupiter.api;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jmlcheck.vm.Refusal;
import org.junit.jupiter.api.extension.Context;

/** The parameters that Jupiter's engine supplies by itself. */
public final class Injected {
    private Injected() {}

    /** Null unless the type is one of them. */
    public static Object of(Class<?> type, Context context) {
        return switch (type.getName()) {
            case "org.junit.jupiter.api.TestInfo" -> new Info(context);
            case "org.junit.jupiter.api.TestReporter" -> new Reporter();
            case "org.junit.jupiter.api.RepetitionInfo" ->
                    context.repetitions() == 0 ? null : new Repetition(context.repetition(), context.repetitions());
            default -> null;
        };
    }

    private record Info(Context context) implements TestInfo_Patch {
        public String getDisplayName() {
            return context.getDisplayName();
        }

        public Set<String> getTags() {
            return context.getTags();
        }

        public Optional<Class<?>> getTestClass() {
            return context.getTestClass();
        }

        public Optional<Method> getTestMethod() {
            return context.getTestMethod();
        }

        @Override
        public String toString() {
            return "DefaultTestInfo [displayName = '" + getDisplayName() + "', tags = " + getTags()
                    + ", testClass = " + getTestClass().orElse(null)
                    + ", testMethod = " + getTestMethod().orElse(null) + "]";
        }
    }

    private static final class Reporter implements TestReporter_Patch {
        /** No listener would read it. */
        public void publishEntry(Map<String, String> entry) {}
    }

    private record Repetition(int getCurrentRepetition, int getTotalRepetitions) implements RepetitionInfo_Patch {
        /** No other repetition has run. */
        public int getFailureCount() {
            return 0;
        }

        public int getFailureThreshold() {
            throw Refusal.of("RepetitionInfo.getFailureThreshold");
        }
    }
}

// These change nothing. They name the jar's interfaces, which the models are compiled without.

interface TestInfo_Patch {}

interface TestReporter_Patch {}

interface RepetitionInfo_Patch {}
