package org.mockito.internal.util.reflection;

import jmlcheck.vm.Mocks;
import jmlcheck.vm.Vm;

/** Gives a spy the fields of its original, those of the JDK's classes too. */
class LenientCopyTool_Patch {
    public void copyToMock(Object from, Object mock) {
        int count = Mocks.interceptorSlot(Vm.classOf(mock));
        for (int slot = 0; slot < count; slot++) {
            if (Vm.holdsReference(from, slot)) {
                Vm.setReference(mock, slot, Vm.getReference(from, slot));
            } else {
                Vm.setBits(mock, slot, Vm.getBits(from, slot));
            }
        }
    }
}
