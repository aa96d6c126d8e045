package sun.reflect.generics.scope;

import jmlcheck.vm.Quiet;

final class AbstractScope_Patch {
    @Quiet Scope enclosingScope;
}
