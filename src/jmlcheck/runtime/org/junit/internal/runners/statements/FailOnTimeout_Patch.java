package org.junit.internal.runners.statements;

import jmlcheck.vm.TimeLimited;
import org.junit.runners.model.Statement_Patch;

/** Serves the Timeout rule, and the timeout of @Test under a runner. */
class FailOnTimeout_Patch {
    private Statement_Patch originalStatement;
    /** Its name before JUnit 4.12. */
    private Statement_Patch fOriginalStatement;

    public void evaluate() throws Throwable {
        new LimitedStatement().callInThread(originalStatement != null ? originalStatement : fOriginalStatement, true);
    }
}

final class LimitedStatement extends TimeLimited {
    @Override
    protected Object call(Object statement) throws Throwable {
        ((Statement_Patch) statement).evaluate();
        return null;
    }
}
