package org.awaitility.core;

import java.time.Duration;
import jmlcheck.vm.Replaces;
import org.awaitility.Duration_Patch;

/** The real one polls from a thread of its own, and reads the clock in every round. */
abstract class ConditionAwaiter_Patch {
    private final ConditionEvaluator_Patch conditionEvaluator;
    private final ConditionSettings_Patch conditionSettings;

    @Replaces
    ConditionAwaiter_Patch(ConditionEvaluator_Patch evaluator, ConditionSettings_Patch settings) {
        conditionEvaluator = evaluator;
        conditionSettings = settings;
    }

    public void await(ConditionEvaluationHandler_Patch handler) throws Throwable {
        new Wait(this, conditionEvaluator, conditionSettings, handler).run();
    }

    native String getTimeoutMessage();

    native void executeFailFastConditionIfDefined() throws Throwable;
}

// These change nothing. They name the jar's classes, which the models are compiled without.

class ConditionEvaluator_Patch {
    native ConditionEvaluationResult_Patch eval(Duration interval) throws Exception;

    /** Awaitility 3 has its own class of durations. */
    native ConditionEvaluationResult_Patch eval(Duration_Patch interval) throws Exception;
}

class ConditionEvaluationResult_Patch {
    native boolean isSuccessful();

    native Throwable getThrowable();

    native Throwable getTrace();
}

class ConditionSettings_Patch {
    native String getAlias();

    native boolean shouldCatchUncaughtExceptions();

    native boolean shouldExceptionBeIgnored(Throwable thrown);

    /** Of Awaitility 2. */
    native boolean shouldExceptionBeIgnored(Exception thrown);
}

class ConditionEvaluationHandler_Patch {
    native void start();
}

class ConditionTimeoutException_Patch extends RuntimeException {
    ConditionTimeoutException_Patch(String message) {}

    ConditionTimeoutException_Patch(String message, Throwable cause) {}
}
