package java.lang;

import jmlcheck.vm.Vm;

final class Float_Patch {
    public static int floatToRawIntBits(float value) {
        return Vm.floatBits(value);
    }

    public static float intBitsToFloat(int bits) {
        return Vm.bitsFloat(bits);
    }
}
